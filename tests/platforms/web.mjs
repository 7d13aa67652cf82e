// node web.mjs SITE NATIVE_BIN SCRATCH [PATTERN]: plays the pages in SITE, which also holds match.ltr.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from './chromium.mjs';
import { click, complaints, hold, notice, serve, statsOf } from './site.mjs';

const [site, native, scratch, pattern] = process.argv.slice(2);
const { browser, faults, open, started, run } = await serve(site, scratch);
const replayNatively = file => JSON.parse(execFileSync(path.join(native, 'pong'),
    ['--headless', '--stats', '--replay', file], { stdio: ['ignore', 'pipe', 'ignore'] }));
const banner = tab => until('a banner', () => tab.evaluate(
    `document.querySelector('#banner:not([hidden]) #warnings')?.textContent`));

const SWARM = [640, 360], PONG = [960, 540];
const ALT = 1, CTRL = 2, SHIFT = 8;

// The bytes of one of Swarm's saves, after its header, as this tab has them.
const swarmSave = (tab, name) => tab.evaluate(`(() => {
    const folder = FS.readdir('/libsdl').find(name => /swarm/i.test(name));
    try { return [...FS.readFile('/libsdl/' + folder + '/${name}.sav').slice(24, -8)]; } catch { return null; }
})()`);
const record = async tab => Buffer.from(await swarmSave(tab, 'high-score') ?? [0, 0, 0, 0]).readInt32LE();

// Leaves Swarm in mid-fight, with a record above the one that it started from.
async function beatRecord(tab) {
    const before = await record(tab);
    await until('a record', async () => {
        await hold(tab, 'Enter', 5);
        await hold(tab, 'E', 5);
        await hold(tab, 'Space', 20);
        return await record(tab) > before;
    });
    return record(tab);
}

// The title's menu comes once the pictures have loaded.
async function openOptions(tab) {
    await until('the options', async () => {
        await click(tab, SWARM, 320, 223);
        await click(tab, SWARM, 470, 139); // all of the music's bar
        return (await swarmSave(tab, 'settings'))?.[1] === 10;
    });
}

async function storedRecord() {
    const tab = await open('swarm.html?headless&ticks=1');
    return Number((await tab.line(/best: /)).match(/best: (\d+)/)[1]);
}

// Whether the page cancels a key's event, which keeps the browser from acting on it.
async function swallows(tab, key, modifier = [null, 0]) {
    await tab.evaluate(`addEventListener('keydown', event => window.lastKey = event, true)`);
    if (modifier[0]) await tab.key('keyDown', ...modifier);
    await tab.key('keyDown', key, modifier[1]);
    const cancelled = await tab.evaluate('lastKey.defaultPrevented');
    await tab.key('keyUp', key, modifier[1]);
    if (modifier[0]) await tab.key('keyUp', modifier[0]);
    return cancelled;
}

// The pause menu is where Q quits.
async function quitPong(tab) {
    await hold(tab, 'P', 10);
    await hold(tab, 'Q', 1);
    return statsOf(tab);
}

await run(pattern, {
    async 'a recording from Linux replays to the same hash'() {
        const stats = await statsOf(await open('pong.html?headless&stats&replay=match.ltr'));
        assert.equal(stats.hash, replayNatively(path.join(site, 'match.ltr')).hash);
    },

    async 'Pong takes keys, and Linux replays what they did'() {
        const tab = await started('pong.html?players=2&stats&record=keys.ltr');
        await hold(tab, 'W', 20);
        const stats = await quitPong(tab);
        assert.equal(await notice(tab), 'Thanks for playing.');
        const file = path.join(scratch, 'keys.ltr');
        fs.writeFileSync(file, Buffer.from(await tab.evaluate(`[...FS.readFile('keys.ltr')]`)));
        assert.equal(replayNatively(file).hash, stats.hash);
    },

    async 'a background tab causes no fast-forward'() {
        const HIDDEN_SECONDS = 4;
        const began = Date.now();
        const tab = await started('pong.html?demo&stats');
        await browser.open('about:blank');
        await until('the tab to be hidden', () => tab.evaluate('document.hidden'));
        await sleep(HIDDEN_SECONDS * 1000);
        await tab.show();
        await tab.frames(10);
        const { ticks } = await quitPong(tab);
        const shownSeconds = (Date.now() - began) / 1000 - HIDDEN_SECONDS;
        assert.ok(ticks > 0 && ticks / 60 <= shownSeconds, `${ticks} ticks in ${shownSeconds} s`);
    },

    async 'a frame limit skips animation frames'() {
        const { frames, seconds } = await statsOf(await open('pong.html?demo&stats&fps=10&ticks=120'));
        assert.ok(frames <= 10 * seconds + 3, `${frames} frames in ${seconds} s`);
    },

    async 'what a game saves in its cleanup is there after a reload'() {
        const tab = await open('visits.html');
        await tab.line(/^visit 1$/);
        await tab.call('Page.reload');
        await tab.line(/^visit 2$/);
    },

    async 'a record in Swarm outlasts a reload'() {
        const tab = await started('swarm.html?enemies=300');
        const best = await beatRecord(tab);
        await tab.call('Page.reload');
        await tab.line(/best: /);
        await until('the reload', () => tab.evaluate(`document.querySelector('#notice')?.hidden`));
        assert.ok(await record(tab) >= best);
    },

    async 'a record in Swarm outlasts a closed tab'() {
        const tab = await started('swarm.html?enemies=300');
        const best = await beatRecord(tab);
        await tab.close();
        assert.ok(await storedRecord() >= best);
    },

    async 'a setting in one tab leaves the record of another'() {
        // This tab is deaf to the other, so its folder stays stale.
        const stale = await started('swarm.html', call => call('Page.addScriptToEvaluateOnNewDocument',
            { source: 'BroadcastChannel = class { postMessage() {} }' }));
        const listening = await started('swarm.html');
        const player = await started('swarm.html?enemies=300');
        const best = await beatRecord(player);
        await player.close();
        await until('the record to reach another tab', async () => await record(listening) >= best);
        await stale.show();
        await openOptions(stale);
        assert.ok(await record(stale) < best);
        assert.ok(await storedRecord() >= best);
        assert.equal((await swarmSave(await started('swarm.html'), 'settings'))[1], 10);
    },

    async 'a click on a volume bar sets what was clicked'() {
        const tab = await started('swarm.html');
        await openOptions(tab);
        for (const [x, volume] of [[390, 3], [450, 8], [200, 8], [352, 0]]) {
            await click(tab, SWARM, x, 113);
            assert.equal((await swarmSave(tab, 'settings'))[0], volume);
        }
    },

    async "a click works Pong's menu"() {
        const tab = await started('pong.html');
        await click(tab, PONG, 480, 376);
        assert.equal(await notice(tab), 'Thanks for playing.');
    },

    async "other sites' parameters are ignored, and ours work"() {
        const tab = await open('pong.html?fbclid=x&demo=1&utm_source=--help&stats=true&gclid&ticks=30#_=_');
        assert.equal((await statsOf(tab)).ticks, 30);
        await tab.line(/^Score/); // which only a match prints
        const title = await open('pong.html?demo=0&headless&ticks=30');
        assert.equal(await notice(title), 'Thanks for playing.');
        assert.deepEqual(title.log, []);
    },

    async 'a fragment that is no invite, or a promise that fails, leaves the game running'() {
        const tab = await started('pong.html?demo&stats');
        await tab.evaluate(`window.marked = true; location.hash = 'level2'; void Promise.reject('refused')`);
        await quitPong(tab);
        assert.equal(await notice(tab), 'Thanks for playing.');
        assert.ok(await tab.evaluate('window.marked'));
    },

    async 'a program that is built into its page runs'() {
        await (await open('visits-inline.html')).line(/^visit 1$/);
    },

    async 'help is shown, and leads to the game'() {
        const tab = await open('pong.html?help');
        assert.match(await notice(tab), /--demo +the computer plays itself/);
        await tab.evaluate(`document.querySelector('#again').click()`);
        await until('the game', () => tab.evaluate(`!location.search && document.querySelector('#notice')?.hidden`));
    },

    async 'a wrong value is shown as text'() {
        const tab = await open('pong.html?players=' + encodeURIComponent('<b>no</b>'));
        assert.match(await notice(tab), /--players takes .*<b>no<\/b>/);
    },

    async 'quitting while fullscreen shows the end screen'() {
        const tab = await started('pong.html?demo&stats');
        await hold(tab, 'F11', 2);
        await until('fullscreen', async () =>
            await hold(tab, 'X', 2) || tab.evaluate('!!document.fullscreenElement'));
        await tab.frames(5);
        await quitPong(tab);
        await until('the window', () => tab.evaluate('!document.fullscreenElement'));
        await tab.frames(5);
        assert.equal(await notice(tab), 'Thanks for playing.');
        assert.deepEqual(complaints(tab), []);
    },

    async 'a download shows its progress, and a failed one can be tried again'() {
        for (const [file, fault] of [['js', 'missing'], ['wasm', 'missing'], ['wasm', 'cut'],
                                     ['data', 'missing'], ['data', 'cut']]) {
            faults.set('/swarm.' + file, fault);
            const tab = await open('swarm.html?headless&ticks=1');
            assert.match(await notice(tab), /^The game could not be downloaded/, `${file} ${fault}`);
            faults.clear();
            await tab.evaluate(`document.querySelector('#again').click()`);
            await tab.line(/best: /);
        }
        faults.set('/swarm.data', 'stalled');
        const tab = await open('swarm.html');
        await until('progress', () => tab.evaluate(`Module.setStatus && /\\d MB/.test(message.textContent) &&
            progress.position > 0.1 && progress.position < 1`));
    },

    async 'the browser keeps the keys that the game has not bound'() {
        const tab = await started('pong.html?demo&stats');
        for (const [key, modifier] of [['F5'], ['F12'], ['R', ['ControlLeft', CTRL]],
                                       ['L', ['ControlLeft', CTRL]], ['ArrowLeft', ['AltLeft', ALT]]])
            assert.equal(await swallows(tab, key, modifier), false, key);
        assert.equal(await swallows(tab, 'ArrowDown'), true);
        assert.equal(await swallows(tab, 'F3'), true);
        await quitPong(tab); // which takes ticks, so F5 did not pause them
        assert.equal(await swallows(await started('pong.html'), 'F5', ['ShiftLeft', SHIFT]), true);
    },

    async 'the player is told when storage is refused'() {
        for (const source of [`IDBFactory.prototype.open = () => { throw new DOMException('no') }`,
                              `IDBObjectStore.prototype.put = function () { this.transaction.abort() }`]) {
            const tab = await open('visits.html?ticks=1', call =>
                call('Page.addScriptToEvaluateOnNewDocument', { source }));
            assert.match(await banner(tab), /progress will be lost/);
            assert.equal(await notice(tab), 'Thanks for playing.');
        }
    },

    async 'a replay plays from a subfolder, and the player is told of one that is cut or missing'() {
        const whole = fs.readFileSync(path.join(site, 'match.ltr'));
        fs.mkdirSync(path.join(site, 'año 1'), { recursive: true });
        fs.writeFileSync(path.join(site, 'año 1/whole.ltr'), whole);
        fs.writeFileSync(path.join(site, 'cut.ltr'), whole.subarray(0, whole.length / 2));
        assert.equal((await statsOf(await open('pong.html?headless&stats&replay=año 1/whole.ltr'))).ticks, 7200);
        assert.match(await banner(await open('pong.html?headless&replay=cut.ltr')), /cut\.ltr.*\d+ ticks/);
        assert.match(await notice(await open('pong.html?replay=none.ltr')), /none\.ltr.*404/);
        assert.match(await notice(await open('pong.html?replay=pong.js')), /pong\.js: .*replay/);
    },

    async "the canvas follows the screen's density"() {
        const tab = await started('pong.html');
        for (const deviceScaleFactor of [2, 1.5, 1]) {
            await tab.call('Emulation.setDeviceMetricsOverride', { width: 0, height: 0, deviceScaleFactor, mobile: false });
            await until('a density of ' + deviceScaleFactor, () => tab.evaluate(
                `canvas.width === Math.round(innerWidth * ${deviceScaleFactor})`));
        }
    },

    async 'a report is legible on a phone, and has an explained dot for each hitch'() {
        // The frame after the 100 ms one is slow too, but no hitch.
        const slow = { 50: 100, 51: 30, 200: 40, 300: 50, 450: 34 };
        const times = Array.from({ length: 600 }, (_, frame) => slow[frame] ?? 16.7);
        const capture = path.join(scratch, 'capture.csv');
        fs.writeFileSync(capture, 'Application,MsBetweenPresents\n' + times.map(ms => `game,${ms}\n`).join(''));
        execFileSync(path.join(native, 'latido'), ['report', capture, '--html', path.join(site, 'report.htm')]);
        const tab = await open('report.htm', call => call('Emulation.setDeviceMetricsOverride',
            { width: 390, height: 800, deviceScaleFactor: 1, mobile: true }));
        const text = await until('the report', () => tab.evaluate(
            `/Made by/.test(document.body?.innerText) && document.body.innerText`));
        assert.match(text, /4\s+hitches[^]*Each dot is a hitch/);
        assert.equal(await tab.evaluate(`document.querySelectorAll('circle').length`), 4);
        const labels = await tab.evaluate(
            `[...document.querySelectorAll('text')].map(label => label.getBoundingClientRect().toJSON())`);
        assert.ok(labels.length > 20);
        for (const box of labels) assert.ok(box.height >= 11 && box.left >= 0 && box.right <= 390, JSON.stringify(box));
    },

    async 'odd sizes, flashes, shaders and effects are drawn'() {
        const plain = await open('pictures.html?ticks=3&screenshot=shot.png');
        assert.equal(await plain.line(/^cells/), 'cells: gggggg');
        assert.deepEqual(complaints(plain), []);
        const shaded = await open('pictures.html?opengl&ticks=3&screenshot=shot.png');
        assert.equal(await shaded.line(/^cells/), 'cells: rrrrrr');
        assert.match(complaints(shaded).join('\n'), /^error: shader:3: 'oops'[^\n]*$/);
    },

    async 'a lost WebGL context ends the game, and says so'() {
        for (const [flag, kind] of [['', 'webgl'], ['?opengl', 'webgl2']]) {
            const tab = await started('pictures.html' + flag);
            await tab.evaluate(`canvas.getContext('${kind}').getExtension('WEBGL_lose_context').loseContext()`);
            assert.match(await notice(tab), /graphics device was lost/);
        }
    },

    async 'every game plays its demo without a complaint'() {
        for (const page of fs.readdirSync(site).filter(name => /^(?!index|pictures|visits).*html$/.test(name))) {
            const tab = await open(page + '?demo&stats&ticks=10');
            assert.equal((await statsOf(tab)).ticks, 10);
            assert.equal(await notice(tab), 'Thanks for playing.');
            assert.deepEqual(complaints(tab), []);
            await tab.close();
        }
    },
});
