import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as library from '../../dist/index.js';
import { referenceFiles } from '../../scripts/docs/reference.js';
import { program } from '../../src/cli/program.ts';
import { learners } from '../../src/learners/registry.ts';
import { ensembles } from '../../src/model/registry.ts';
import { steps } from '../../src/steps/registry.ts';
import { PAGES, textOf, tokensOf } from './pages.ts';

test('what is made from the study schema is current (if not, `npm run docs`)', () => {
  for (const [path, content] of referenceFiles(library.studyJsonSchema())) expect(textOf(path)).toBe(content);
});

test.each([
  ['docs/steps.md', steps],
  ['docs/learners.md', learners],
  ['docs/ensembles.md', ensembles],
])('%s names every type of its kind', (page, registry) => {
  expect(registry.map(({ type }) => type).filter((type) => !textOf(page).includes(type))).toEqual([]);
});

test('every key has a meaning', () => {
  expect(textOf('docs/keys.md').match(/^.*\| {2}\|$/gm)).toBeNull();
});

test("the library's page names every export, types included", () => {
  const exported = [...textOf('src/index.ts').matchAll(/(?<=^export (?:type )?\{[^}]*)\w+(?=\s*[,}])/gm)].flat();
  expect(exported).toEqual(expect.arrayContaining(Object.keys(library)));
  const named = tokensOf('docs/library.md', 'codespan').map(({ text }) => text.split('(')[0]);
  expect(exported.filter((name) => !named.includes(name))).toEqual([]);
});

test('every command is on the page of commands, and each of its options on some page', () => {
  const commands = program.createHelp().visibleCommands(program);
  const listed = tokensOf('docs/commands.md', 'codespan').flatMap(({ text }) => text.split(' '));
  expect(commands.map((command) => command.name()).filter((name) => !listed.includes(name))).toEqual([]);
  const shown = PAGES.flatMap((page) => textOf(page).match(/--[a-z][\w-]*/g) ?? []);
  const flags = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long)));
  expect([...flags].filter((flag) => !shown.includes(flag))).toEqual([]);
});

test('the citation and the changes are of this version', () => {
  const { version } = JSON.parse(textOf('package.json'));
  expect([parse(textOf('CITATION.cff')).version, tokensOf('CHANGELOG.md', 'heading')[1].text]).toEqual([
    version,
    version,
  ]);
});
