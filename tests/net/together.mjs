// node together.mjs SITE NATIVE_BIN WINDOWS_BIN SCRATCH [PATTERN]
// Tanks between Linux, wine and Chromium, through a relay on the loopback address.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../platforms/chromium.mjs';
import { complaints, notice, serve, statsOf } from '../platforms/site.mjs';

const [site, native, windows, scratch, pattern] = process.argv.slice(2);
const { browser, open, run } = await serve(site, scratch);

function start(program, ...flags) {
    const child = spawn(program, flags, { cwd: scratch, env: { ...process.env, XDG_DATA_HOME: scratch } });
    process.on('exit', () => child.kill('SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', text => output += text);
    const closed = once(child, 'exit');
    const all = pattern => [...output.matchAll(new RegExp(pattern, 'gm'))].map(match => match[1]);
    const wait = (what, test) => until(`${what} from ${program}`, test)
        .catch(error => { throw new Error(`${error.message}\n${output}`); });
    // The pattern's group, once so many lines have matched.
    const said = (pattern, times = 1) => wait(pattern, () => all(pattern)[times - 1]);
    return {
        said,
        // On a busy machine a player may fall behind and come back any number of times.
        has: (player, state) => wait(`player ${player} ${state}`,
            () => all(`player ${player} is (in|out)$`).at(-1) === state),
        stop: signal => { child.kill(signal); return closed; },
        stats: async () => {
            const stats = JSON.parse(await said(/^(\{"ticks".*\})/));
            assert.deepEqual(await closed, [0, null], output);
            return stats;
        },
    };
}

const FLAGS = ['--headless', '--fps', '60', '--stats'];
const onLinux = (...flags) => start(path.join(native, 'tanks'), ...FLAGS, ...flags);
const onWindows = (...flags) => start('wine', path.join(windows, 'tanks.exe'), ...FLAGS, ...flags);
const startRelay = address => start(path.join(native, 'latido'), 'relay', '--listen', address);

// Chromium draws in software, and has to keep up.
const openSmall = page => open(page, call => call('Emulation.setDeviceMetricsOverride',
    { width: 128, height: 72, deviceScaleFactor: 1, mobile: false }));

async function fight(tab) {
    await tab.key('keyDown', 'Space');
    for (const key of 'WDSA') {
        await tab.key('keyDown', key);
        await sleep(300);
        await tab.key('keyUp', key);
    }
    await tab.key('keyUp', 'Space');
}

function assertOneEnd(all) {
    console.log(all.map(({ ticks, hash, net }) => JSON.stringify({ ticks, hash, ...net })).join('\n'));
    for (const { ticks, hash } of all) assert.deepEqual([ticks, hash], [all[0].ticks, all[0].hash]);
}

await run(pattern, {
    async 'Linux, Windows and a browser end on one hash, with a latecomer, a return and a spectator'() {
        let relay = startRelay('127.0.0.1:0');
        const address = await relay.said(/^listening on (\S+)\n/);
        const host = onLinux('--host', '127.0.0.1:0', '--relay', address);
        const invite = await host.said(/^invite: (\S+)\n/);
        const tab = await openSmall(`tanks.html?stats#${invite}`);
        await host.has(1, 'in');
        await fight(tab);

        const spectator = onLinux('--watch', invite), late = onWindows('--join', invite);
        await host.has(2, 'in');
        await host.said(/(1) watching/);
        await fight(tab);
        await late.stop('SIGKILL');
        await host.has(2, 'out');
        await fight(tab);

        // The browser has no other way to the host.
        await relay.stop('SIGKILL');
        relay = startRelay(address);
        await relay.said(/(joined)/, 2);
        const back = onWindows('--join', invite);
        await host.has(2, 'in');
        await fight(tab);
        await host.has(1, 'in');

        host.stop('SIGTERM');
        const all = [await host.stats(), await statsOf(tab), await back.stats(), await spectator.stats()];
        assertOneEnd(all);
        assert.deepEqual(all.slice(0, 3).map(stats => stats.net.seat), [0, 1, 2]);
        assert.deepEqual(complaints(tab), []);
        await relay.stop('SIGTERM');
    },

    async 'a tab that is stopped until its connection is lost takes its seat again'() {
        const relay = startRelay('127.0.0.1:0');
        const host = onLinux('--host', '127.0.0.1:0', '--relay', await relay.said(/^listening on (\S+)\n/));
        const tab = await openSmall(`tanks.html?stats#${await host.said(/^invite: (\S+)\n/)}`);
        await host.has(1, 'in');
        await tab.call('Debugger.enable');
        await tab.call('Debugger.pause');
        await relay.said(/(left)$/);
        await host.has(1, 'out');
        await tab.call('Debugger.resume');
        await host.has(1, 'in');
        await fight(tab);
        await host.has(1, 'in');
        host.stop('SIGTERM');
        assertOneEnd([await host.stats(), await statsOf(tab)]);
        await relay.stop('SIGTERM');
    },

    async 'a browser that hosts goes on while its tab is hidden'() {
        const relay = startRelay('127.0.0.1:0');
        const address = await relay.said(/^listening on (\S+)\n/);
        const tab = await openSmall(`tanks.html?host=0&relay=${address}&stats&ticks=240`);
        const link = (await tab.line(/^invite: /)).slice('invite: '.length);
        await browser.open('about:blank');
        await until('the tab to be hidden', () => tab.evaluate('document.hidden'));
        const guest = onLinux('--join', link, '--ticks', '240');
        assertOneEnd([await guest.stats(), await statsOf(tab)]);
        assert.ok(await tab.evaluate('document.hidden'));
        await tab.show();
        await tab.frames(5);
        assert.equal(await notice(tab), 'Thanks for playing.');
        assert.deepEqual(complaints(tab), []);
        await relay.stop('SIGTERM');
    },

    async 'a browser hosts, and its invite is a link that a desktop build joins by'() {
        const relay = startRelay('127.0.0.1:0');
        const address = await relay.said(/^listening on (\S+)\n/);
        const tab = await openSmall(`tanks.html?host=0&relay=${address}&stats&ticks=240`);
        const link = (await tab.line(/^invite: /)).slice('invite: '.length);
        assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/tanks\.html#127\.0\.0\.1:\d+\/[-0-9A-Z]{19}$/);
        const guest = onLinux('--join', link, '--ticks', '240');
        await tab.line(/player 1 is in/);
        await fight(tab);
        assertOneEnd([await statsOf(tab), await guest.stats()]);
        await relay.stop('SIGTERM');
    },
});
