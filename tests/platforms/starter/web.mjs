// node web.mjs SITE SCRATCH HASH MAP INVITE: the page's part of play.sh.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { complaints, serve, statsOf } from '../site.mjs';

const [site, scratch, hash, map, invite] = process.argv.slice(2);
const { open, started, run } = await serve(site, scratch);

await run('', {
    async 'an invite in the address joins a match'() {
        const stats = await statsOf(await open('index.html?stats&ticks=120#' + invite));
        fs.writeFileSync(path.join(scratch, 'page.txt'), JSON.stringify(stats));
    },

    async 'the page reads the map and replays the recording'() {
        const tab = await open('index.html?stats&speed=10&replay=coins.ltr');
        assert.equal((await statsOf(tab)).hash, hash);
        assert.equal(await tab.line(/^map/), map);
        assert.deepEqual(complaints(tab), []);
    },

    async "the page has the game's title, icon and cursor"() {
        const tab = await started('index.html');
        assert.match(await tab.evaluate('document.title'), /^Coins/);
        assert.equal(await tab.evaluate(`fetch(document.querySelector('link[rel=icon]').href)
            .then(response => response.blob()).then(createImageBitmap).then(icon => icon.width)`), 128);
        assert.match(await tab.evaluate('canvas.style.cursor'), /^url\(.* 12 12/);
        const { data } = await tab.call('Page.captureScreenshot');
        fs.writeFileSync(path.join(scratch, 'page.png'), Buffer.from(data, 'base64'));
    },
});
