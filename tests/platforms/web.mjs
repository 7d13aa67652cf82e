// node web.mjs SITE NATIVE_PONG SCRATCH: plays the pages in SITE, which also holds match.ltr.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, until } from './chromium.mjs';

const [site, nativePong, scratch] = process.argv.slice(2);
const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const server = http.createServer((request, response) => {
    const name = path.basename(request.url.split('?')[0]);
    fs.readFile(path.join(site, name), (error, bytes) => response
        .writeHead(error ? 404 : 200, { 'content-type': types[path.extname(name)] ?? 'text/plain' })
        .end(bytes));
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = launch(path.join(scratch, 'profile'));
process.on('exit', browser.kill);
const open = page => browser.open(`http://127.0.0.1:${server.address().port}/${page}`);
const statsOf = async tab => JSON.parse(await tab.line(/^\{"ticks"/));
const replayNatively = file => JSON.parse(execFileSync(nativePong,
    ['--headless', '--stats', '--replay', file], { stdio: ['ignore', 'pipe', 'ignore'] }));
const notice = tab => until('the end of the game', () => tab.evaluate(
    `document.querySelector('#again:not([hidden])') && document.querySelector('#message').textContent`));

async function started(page) {
    const tab = await open(page);
    await until(page, () => tab.evaluate(`document.querySelector('#notice')?.hidden`));
    await tab.frames(10);
    return tab;
}

async function hold(tab, letter, frames) {
    await tab.key('keyDown', letter);
    await tab.frames(frames);
    await tab.key('keyUp', letter);
}

// The pause menu is where Q quits.
async function quitPong(tab) {
    await hold(tab, 'P', 10);
    await hold(tab, 'Q', 1);
    return statsOf(tab);
}

const tests = {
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

    async 'a save is there on the next visit'() {
        for (const visit of [1, 2]) {
            const tab = await open('visits.html');
            assert.equal(await tab.line(/^visit/), 'visit ' + visit);
            await until('the save to be stored', () => tab.evaluate('FS.syncFSRequests === 0'));
            await tab.close();
        }
    },

    async 'a wrong flag is shown as text'() {
        const tab = await open('pong.html?' + encodeURIComponent('<b>no</b>'));
        assert.match(await notice(tab), /--<b>no<\/b>/);
    },

    async 'every game plays its demo without a complaint'() {
        for (const page of fs.readdirSync(site).filter(name => /^(?!index|visits).*html$/.test(name))) {
            const tab = await open(page + '?demo&stats&ticks=60');
            assert.equal((await statsOf(tab)).ticks, 60);
            assert.equal(await notice(tab), 'Thanks for playing.');
            assert.deepEqual(tab.log.filter(line => /error|warning|uncaught/i.test(line)), []);
            await tab.close();
        }
    },
};

let failed = 0;
for (const [name, test] of Object.entries(tests)) {
    await test().then(() => console.log('ok:', name), error => {
        console.log('FAILED:', name, error);
        failed++;
    });
}
console.log(`${Object.keys(tests).length - failed} passed, ${failed} failed`);
await browser.close();
process.exit(failed ? 1 : 0);
