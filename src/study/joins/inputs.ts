import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BatchRunner, InputFiles, RunBatch } from '../../data/extractor.ts';
import { pluginFiles } from '../../data/plugged.ts';
import { hashOfFile, inputFilesIn } from '../../io/files/input-files.ts';
import { hashTable, isTableData, type TableData, tableFromData } from '../../io/memory-table.ts';
import { readTable } from '../../io/read-table.ts';
import { renameTable, stackTables, withLabel } from '../../io/reshape.ts';
import { nameKey, type Table } from '../../io/table.ts';
import type { InputRecord } from '../../summary/context.ts';
import type { CohortSettings } from '../definition/schema.ts';
import type { TableFile, tableSettings } from '../definition/schema-parts.ts';
import { USUAL_ID_COLUMNS } from './ids.ts';

export type TableSettings = Pick<CohortSettings, 'id' | 'site' | 'family' | 'rename' | keyof typeof tableSettings>;

/** For commands that are given tables and no study. */
export interface ReadingOptions {
  /** Of tables that do not declare one. By default, UTF-8. */
  readonly encoding?: string;
  readonly decimal?: 'point' | 'comma';
  /** A workbook's sheet, by its name or its number from 1. */
  readonly sheet?: string;
}

/** A study's files. Each table is read once however many analyses use it, and hashed for the record. */
export class Inputs {
  readonly files: InputFiles;
  readonly runBatch: RunBatch;
  private readonly folder: string;
  private readonly defaults: ReadingOptions;
  private readonly studyFile?: string;
  private readonly inMemory = new Map<string, TableData>();
  private readonly tables = new Map<string, Table>();
  private readonly hashes = new Map<string, string | undefined>();
  private readonly names = new Set<string>();
  private readonly personalTo = new Map<string, string>();

  /** Paths are relative to the study file, or without one to the working folder. */
  constructor(runner: BatchRunner, studyFile?: string, defaults: ReadingOptions = {}) {
    this.defaults = defaults;
    this.studyFile = studyFile;
    this.folder = dirname(studyFile ?? '.');
    const record = (file: string, hash: string) => this.hashes.set(file, hash);
    // Hashing genotypes takes as long as scoring them, so it waits for a command that writes the record.
    this.files = { ...inputFilesIn(this.folder, record), note: (file) => this.hashes.set(file, this.hashes.get(file)) };
    this.runBatch = runner(this.folder, record);
  }

  /** In the order of reading, with paths as the user wrote them. */
  get record(): InputRecord[] {
    return [...this.hashes].map(([file, hash]) => ({
      file,
      sha256: hash ?? hashOfFile(this.folder, file),
      personal_to: this.personalTo.get(file),
    }));
  }

  /** Marks the files that the work reads as people's own, whose names may hold their ids. */
  async personal<Result>(modality: string, work: () => Promise<Result>): Promise<Result> {
    const before = this.hashes.size;
    const result = await work();
    for (const file of [...this.hashes.keys()].slice(before)) this.personalTo.set(file, modality);
    return result;
  }

  /** What the readers of the tables have to say. */
  get warnings(): string[] {
    return [...new Set([...this.tables.values()].flatMap(({ warnings = [] }) => warnings))];
  }

  /** Of all the tables that have been read, after `rename`. */
  get columnNames(): string[] {
    return [...this.names];
  }

  /** The study file, the plugins, and the files that have been read. */
  get paths(): string[] {
    const files = [...this.hashes.keys()].filter((file) => !this.inMemory.has(file));
    const plugins = pluginFiles().map(({ url }) => fileURLToPath(url));
    return [
      ...(this.studyFile ? [this.studyFile] : []),
      ...plugins,
      ...files.map((file) => resolve(this.folder, file)),
    ];
  }

  /** Takes the data out of a table in memory, and leaves a name in their place. Anything else is returned as it is. */
  asFile(source: object, name: string): object {
    if (!isTableData(source)) return source;
    const { rows, columns, ...options } = source as Record<string, unknown>;
    const file = `<${name}>`;
    this.inMemory.set(file, source);
    return { ...options, file };
  }

  /** The files, renamed and stacked. */
  async table(files: readonly TableFile[], settings: TableSettings, exact: readonly string[] = []): Promise<Table> {
    const parts: Table[] = [];
    for (const file of files) {
      const table = renameTable(await this.read(file, settings, exact), file.rename, settings.rename);
      this.noteColumns(table);
      parts.push(file.site && settings.site ? withLabel(table, settings.site, file.site) : table);
    }
    return stackTables(parts);
  }

  noteColumns(table: Table): void {
    for (const { name } of table.columns.values()) this.names.add(name);
  }

  private async read(source: TableFile, settings: TableSettings, named: readonly string[]): Promise<Table> {
    const { file, encoding, decimal, sheet, value_labels: valueLabels } = { ...this.defaults, ...settings, ...source };
    const renamed = Object.keys({ ...settings.rename?.columns, ...source.rename?.columns });
    const exact = [...USUAL_ID_COLUMNS, ...named, ...renamed, settings.id, settings.site, settings.family?.column];
    const verbatim = new Set(exact.flatMap((name) => (name ? nameKey(name) : [])));
    const key = JSON.stringify([file, encoding, decimal, sheet, valueLabels, [...verbatim]]);
    let table = this.tables.get(key);
    if (table) return table;

    const options = { encoding, decimal, sheet, valueLabels, verbatim, skipsMargins: true };
    const data = this.inMemory.get(file);
    if (data) {
      table = tableFromData(data, file, options);
      this.hashes.set(file, hashTable(table));
    } else {
      const read = await readTable(resolve(this.folder, file), file, options);
      this.hashes.set(file, read.sha256);
      table = read.table;
    }
    this.tables.set(key, table);
    return table;
  }
}
