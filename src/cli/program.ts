import { Command } from 'commander';
import { VERSION } from '../base/version.ts';
import * as actions from './actions.ts';
import { withContracts } from './contracts-command.ts';
import { withEnrichment } from './enrich-command.ts';
import { withImputation } from './impute-command.ts';
import {
  cacheOption,
  numberOption,
  overwriteOption,
  pluginOption,
  threadsOption,
  withNewData,
  withReadingOptions,
} from './options.ts';
import { withPower } from './power-command.ts';
import { withPreprocessing } from './preprocess-command.ts';
import { addSlurmCommands, withExecutor } from './slurm-commands.ts';

const PROTOCOL = 'a published design, such as multisite-fusion';
const STUDY = 'a study file';

export const program = new Command('psymark')
  .description('Validate prediction models for psychiatry research. Not for clinical use.')
  .version(VERSION)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

/** A command that works through a study into a folder, here or on a cluster. */
function studyCommand(name: string, aboutOut: string): Command {
  return withExecutor(program.command(name))
    .argument('<study>', STUDY)
    .requiredOption('--out <dir>', aboutOut)
    .addOption(pluginOption())
    .addOption(threadsOption())
    .addOption(cacheOption())
    .addOption(overwriteOption());
}

program
  .command('demo')
  .description('simulate a cohort, run it and write a report')
  .argument('[protocol]', PROTOCOL)
  .option('--out <dir>', 'the folder to write (default: psymark-demo)')
  .addOption(threadsOption())
  .addOption(overwriteOption())
  .action(actions.demo);

program
  .command('simulate')
  .description("write a simulated cohort of a protocol's shape, and its study file")
  .argument('<protocol>', PROTOCOL)
  .requiredOption('--out <dir>', 'the folder to write')
  .addOption(numberOption('--n <count>', "the number of people (default: the published study's)"))
  .addOption(numberOption('--effect <size>', '1 performs like the published study, 0 is pure noise (default: 1)'))
  .addOption(numberOption('--seed <number>', 'draws other people from the same population (default: 1)'))
  .option('--images', 'multisite-fusion: write small grey-matter maps and an atlas')
  .option('--genotypes [file]', 'multisite-fusion: write genotypes and a GWAS, or simulate a trait on those in a file')
  .addOption(overwriteOption())
  .action(actions.simulate);

withReadingOptions(program.command('init'))
  .description('write a commented study file, filled in from your files')
  .argument('[protocol]', `${PROTOCOL}; leave it out for a plain study`)
  .argument('[files...]', 'your tables, genotypes, images and atlas, or their folders, in any order')
  .option('--outcome <column>', 'the column to predict (default: guessed)')
  .option('--out <path>', 'a .yaml file, or a folder for study.yaml (default: study.yaml)')
  .action(actions.init);

program
  .command('check')
  .description('print the cohort, the plan and a time estimate; write nothing')
  .argument('<study>', STUDY)
  .addOption(pluginOption())
  .addOption(threadsOption())
  .addOption(cacheOption())
  .action(actions.check);

studyCommand('extract', 'the folder to write')
  .description("write each modality's features as a table")
  .action(actions.extract);

studyCommand('run', 'the folder to write; a stopped run resumes there')
  .description("validate a study's models, and write the results and a report")
  .action(actions.run);

studyCommand('audit', 'the folder to write; a stopped audit resumes there')
  .description('show what each known shortcut would add to the honest result; save no model')
  .action(actions.audit);

withNewData(program.command('predict'))
  .description('apply a saved model to new people')
  .requiredOption('--out <file>', 'the CSV file to write')
  .option('--contributions <file>', "for a linear model: a CSV file of what each feature adds to each person's score")
  .action(actions.predict);

withNewData(program.command('validate'))
  .description('score a saved model on a labelled cohort; write aggregates only')
  .requiredOption('--out <dir>', 'the folder to write')
  .addOption(numberOption('--prevalence <share>', 'the share of cases in use, for predictive values and net benefit'))
  .action(actions.validate);

addSlurmCommands(program);
withPower(program.command('power').argument('<protocol>', PROTOCOL));
withContracts(program.command('contracts'));
withEnrichment(program.command('enrich'));
withImputation(program.command('impute'));
withExecutor(withPreprocessing(program.command('preprocess')));
