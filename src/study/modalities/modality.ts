import type * as z from 'zod';
import type { Anatomy } from '../../data/brain.ts';
import type { InputFiles, RunBatch } from '../../data/extractor.ts';
import type { Feature } from '../../data/features.ts';
import type { Quality } from '../../data/quality.ts';
import type { Image } from '../../imaging/nifti/nifti-reader.ts';
import type { Table } from '../../io/table.ts';
import type { Line } from '../../math/blocks.ts';
import type { Roster } from '../cohorts/roster.ts';
import type { TableFile } from '../definition/schema-parts.ts';
import type { Keys } from '../joins/ids.ts';

/** The cohort for which a modality makes features. It is never shown the outcome. */
export interface Source {
  /** The modality's name in the study. */
  readonly name: string;
  readonly roster: Pick<Roster, 'cohort' | 'table' | 'idColumn' | 'everyone' | 'matching' | 'rows' | 'ids' | 'family'>;
  /** The `exact` columns keep the spelling of every cell, as ids do. */
  table(files: readonly TableFile[], exact?: readonly string[]): Promise<Table>;
  /** Files whose rows are people, at the study's visit and without its missing codes, and whose each row is. */
  people(files: readonly TableFile[], id: string): Promise<{ table: Table; keys: Keys }>;
  /** Other files, read on this thread. */
  readonly files: InputFiles;
  /** Runs an extractor over items, on all threads and through the cache. */
  readonly runBatch: RunBatch;
  /** For work that reads a file for each person, whose name the report must not show. */
  personal<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** The `nameKey`s of columns that the study gives another part. */
export interface Roles {
  /** No wildcard or default makes one of these a predictor. */
  readonly reserved: ReadonlySet<string>;
  /** These may not be predictors even by name. */
  readonly barred: ReadonlySet<string>;
  readonly categorical: ReadonlySet<string>;
}

export interface Extraction {
  readonly features: readonly (Omit<Feature, 'modality'> & { readonly values: Float64Array })[];
  /** The same values position by position, where the modality has them so. */
  readonly rows?: readonly (Line | undefined)[];
  /** For each of the roster's people: their position in `values`, or why they are left out (a phrase with no id). */
  readonly positions: readonly (number | string)[];
  /** Columns of labels for the participants' table, such as the plate. `texts` are at the same positions as `values`. */
  readonly labels?: readonly { readonly name: string; readonly texts: readonly (string | undefined)[] }[];
  /** Columns of numbers for the participants' table, such as axes of ancestry, at the same positions too. */
  readonly variables?: readonly { readonly name: string; readonly values: Float64Array }[];
  /** Ids that the modality's files have and the participants' table lacks. */
  readonly strangers: readonly string[];
  /** Whole sentences, without ids. */
  readonly warnings: readonly string[];
  readonly quality?: Quality;
  readonly anatomy?: Anatomy;
  /** Mean framewise displacement in millimetres, at the same positions as `values`. */
  readonly motion?: Float64Array;
}

export interface Modality<Options = unknown, State = unknown> {
  readonly type: string;
  readonly summary: string;
  readonly options: z.ZodObject & z.ZodType<Options>;
  /** What `learn` fixes: JSON with no id and no row of any person, since it is saved in the model. */
  readonly state: z.ZodType<State>;
  /** The names of the `labels` that its extractions will have. */
  labelColumns?(options: Options): readonly string[];
  /** For a modality that `predict` and `validate` can read from plain tables: its options there. */
  optionsForTables?(state: State): object;
  /** The columns that it reads of plain tables, by their usual names. */
  rawColumns?(state: State): readonly string[];
  /** Set when `extract` on another cohort gives other features under the same names, so no table can stand in. */
  readonly needsRawData?: true;
  /** The names of the `variables` that its extractions should have. */
  variableColumns?(options: Options): readonly string[];
  /** Its file, if that has a row for each person, and so may lend a column that the participants' table lacks. */
  tableOfPeople?(options: Options): readonly TableFile[] | null | undefined;
  /** For features that are places in the brain: a value for each, in their order, as an image. */
  imageOf?(state: State, values: Float32Array): Image;
  /** Decides on the main cohort what the features are, and extracts them. */
  learn(source: Source, options: Options, roles: Roles): Promise<{ state: State; extraction: Extraction }>;
  /** The same features, in the same order, for another cohort. */
  apply(state: State, source: Source, options: Options): Promise<Extraction>;
}
