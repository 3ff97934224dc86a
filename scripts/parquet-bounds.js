// hyparquet trusts some lengths that a damaged page claims, and then loops for minutes or for ever. The bundle has
// these bounds added. The fuzzing of Parquet files shows whether a later version still needs them.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const BOUNDS = [
  ['encoding.js', 'i < count; i++) {\n    output[', 'i < count && seen + i < output.length; i++) {\n    output['],
  ['encoding.js', 'while (count) {', 'while (count > 0 && seen < output.length) {'],
  ['encoding.js', 'const startOffset =', "if (!(reader.offset >= 0)) throw new Error('a length is missing')\n  $&"],
];

export const boundParquetLoops = {
  name: 'bound-parquet-loops',
  setup(build) {
    build.onLoad({ filter: /hyparquet.src.\w+\.js$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      for (const [file, loop, bounded] of BOUNDS.filter(([file]) => file === basename(path))) {
        if (!contents.includes(loop))
          throw new Error(`hyparquet's ${file} has changed. See if it still needs a bound.`);
        contents = contents.replace(loop, bounded);
      }
      return { contents };
    });
  },
};
