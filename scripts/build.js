// Builds dist/: the kernels, the bundles, their licence notices, the type declarations and the study schema.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';
import { InvertLoops } from './invert-loops.js';
import { noticesFor } from './notices.js';

rmSync('dist', { recursive: true, force: true });

const transforms = [new InvertLoops()];
const { error } = await asc.main(['--config', 'kernels/asconfig.json'], { stderr: process.stderr, transforms });
if (error) throw error;

// Libraries are bundled because loading thousands of small files would take longer than a small study does.
const IN_CHUNKS = { ...BUNDLING, outdir: 'dist', chunkNames: 'chunks/[name]-[hash]', splitting: true };
const { metafile } = await build({
  ...IN_CHUNKS,
  entryPoints: {
    index: 'src/index.ts',
    cli: 'src/cli/main.ts',
    worker: 'src/exec/worker.ts',
    'audit-worker': 'src/audit/worker.ts',
    'power-worker': 'src/power/worker.ts',
  },
  metafile: true,
});
// Its threads start while a short job waits, and a few files of their own load sooner than thirty shared ones.
await build({ ...IN_CHUNKS, entryPoints: ['src/exec/extraction/extraction-worker.ts'] });
const { studyJsonSchema } = await import('../dist/index.js');
writeFileSync('dist/study.schema.json', `${JSON.stringify(studyJsonSchema(), null, 2)}\n`);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(Object.keys(metafile.inputs)));

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
