// Headless Chromium, driven through the DevTools protocol on a pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

// Generous, since software drawing on a busy machine is slow. Only a failure waits this long.
const PATIENCE_MS = 120_000;

export async function until(what, test) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
        const result = await test();
        if (result) return result;
    }
    throw new Error('gave up waiting for ' + what);
}

export function launch(profile) {
    const process_ = spawn(process.env.CHROMIUM || 'chromium', [
        '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--no-first-run',
        '--enable-unsafe-swiftshader', '--window-size=640,500', '--mute-audio', '--disable-quic',
        '--disable-background-networking', '--disable-component-update', '--disable-sync',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), 'about:blank',
    ], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    const exited = once(process_, 'exit');

    const waiting = new Map(), logs = new Map();
    let lastId = 0, unread = '';
    process_.stdio[4].setEncoding('utf8').on('data', text => {
        const messages = (unread + text).split('\0');
        unread = messages.pop();
        for (const { id, method, params, sessionId, result, error } of messages.map(JSON.parse)) {
            if (id) waiting.get(id)(result, error);
            if (method === 'Runtime.consoleAPICalled')
                logs.get(sessionId).push(params.args.map(value => value.value).join(' '));
            if (method === 'Runtime.exceptionThrown')
                logs.get(sessionId).push('uncaught: ' + JSON.stringify(params.exceptionDetails));
        }
    });

    const send = (method, params = {}, sessionId) => new Promise((resolve, reject) => {
        waiting.set(++lastId, (result, error) =>
            error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result));
        process_.stdio[3].write(JSON.stringify({ id: lastId, method, params, sessionId }) + '\0');
    });

    // `prepare` may set the tab up before it goes to the address.
    async function open(url, prepare = () => {}) {
        const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
        const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
        const log = [];
        logs.set(sessionId, log);
        const call = (method, params) => send(method, params, sessionId);
        await call('Runtime.enable');
        await call('Page.enable');
        await prepare(call);
        await call('Page.navigate', { url });
        const evaluate = expression => call('Runtime.evaluate',
            { expression, returnByValue: true, awaitPromise: true }).then(({ result }) => result.value,
            error => { if (!/navigated/.test(error.message)) throw error; });
        return {
            log, call, evaluate,
            line: pattern => until(`${pattern} from ${url}`, () => log.find(line => pattern.test(line)))
                .catch(error => { throw new Error(`${error.message}\n${log.join('\n')}`); }),
            frames: count => evaluate(`(async () => {
                for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame); })()`),
            // A capital letter, or the name of another key, such as Enter or ControlLeft.
            key: (type, name, modifiers = 0) => call('Input.dispatchKeyEvent', {
                type, modifiers, ...(name.length > 1 ? { key: name, code: name } : {
                    key: name.toLowerCase(), code: 'Key' + name, windowsVirtualKeyCode: name.charCodeAt(0),
                }),
            }),
            mouse: (type, x, y) => call('Input.dispatchMouseEvent',
                { type, x, y, button: type === 'mouseMoved' ? 'none' : 'left', clickCount: 1 }),
            show: () => send('Target.activateTarget', { targetId }),
            close: () => send('Target.closeTarget', { targetId }),
        };
    }

    async function closeTabs() {
        const { targetInfos } = await send('Target.getTargets');
        for (const { url, targetId } of targetInfos)
            if (url.startsWith('http')) await send('Target.closeTarget', { targetId }).catch(() => {});
    }

    return { open, closeTabs, close: () => { send('Browser.close'); return exited; }, kill: () => process_.kill() };
}
