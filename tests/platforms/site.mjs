// Serves a folder of pages on the loopback address, and runs tests on them in Chromium.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { launch, until } from './chromium.mjs';

export const statsOf = async tab => JSON.parse(await tab.line(/^\{"ticks"/));
export const complaints = tab => tab.log.filter(line => /error|warning|uncaught/i.test(line));
export const notice = tab => until('the end of the game', () => tab.evaluate(
    `document.querySelector('#again:not([hidden])') && document.querySelector('#message').textContent`));

export async function hold(tab, key, frames) {
    await tab.key('keyDown', key);
    await tab.frames(frames);
    await tab.key('keyUp', key);
}

// At a point of a game of that logical size.
export async function click(tab, [width, height], x, y) {
    const [across, down] = await tab.evaluate('[innerWidth, innerHeight]');
    const scale = Math.min(across / width, down / height);
    for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased'])
        await tab.mouse(type, across / 2 + (x - width / 2) * scale, down / 2 + (y - height / 2) * scale);
    await tab.frames(5);
}

export async function serve(site, scratch) {
    const types = { '.html': 'text/html', '.htm': 'text/html',
                    '.js': 'text/javascript', '.wasm': 'application/wasm' };
    const faults = new Map(); // from a path to 'missing', 'cut' or 'stalled'
    const server = http.createServer((request, response) => {
        const name = path.posix.normalize(decodeURIComponent(request.url.split('?')[0]));
        const fault = faults.get(name);
        fs.readFile(path.join(site, name), (error, bytes) => {
            if (error || fault === 'missing') return response.writeHead(404).end();
            response.writeHead(200, { 'content-type': types[path.extname(name)] ?? 'text/plain',
                                      'content-length': bytes.length, 'cache-control': 'no-store' });
            if (!fault) return response.end(bytes);
            response.write(bytes.subarray(0, bytes.length / 2), () => fault === 'cut' && response.destroy());
        });
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;

    const browser = launch(fs.mkdtempSync(path.join(scratch, 'profile')));
    process.on('exit', browser.kill);
    process.on('SIGTERM', () => process.exit(1));
    const open = (page, prepare) => browser.open(`${origin}/${page}`, prepare);

    async function started(page, prepare) {
        const tab = await open(page, prepare);
        await until(page, () => tab.evaluate(`document.querySelector('#notice')?.hidden`));
        await tab.frames(10);
        return tab;
    }

    // Runs the tests whose names match, each with no saves, and exits.
    async function run(pattern, tests) {
        const blank = await browser.open('about:blank');
        let failed = 0;
        for (const [name, test] of Object.entries(tests).filter(([name]) => name.match(pattern))) {
            const began = Date.now();
            await test().then(() => console.log(`ok: ${name} (${Math.round((Date.now() - began) / 1000)} s)`), error => {
                console.log('FAILED:', name, error);
                failed++;
            });
            faults.clear();
            await browser.closeTabs();
            await blank.call('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
        }
        await browser.close();
        process.exit(failed ? 1 : 0);
    }

    return { browser, faults, open, started, run };
}
