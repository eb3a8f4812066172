// The flags that several commands take.

import { type Command, Option } from 'commander';
import { PROVIDER_IDS } from '../../../src/records/model-names.ts';
import { repeated, share } from './values.ts';

export const maskWordFlag = (): Option =>
  new Option('--mask-word <word>', 'a name or other word to mask as well; can be repeated').argParser(repeated);

export const gateFlag = (): Option =>
  new Option(
    '--min-pass-rate <share>',
    'exit with 1 unless real results show this share of rows passing, from 0 to 1',
  ).argParser(share);

export function withFile(command: Command): Command {
  return withReadingFlags(command.argument('<file>', 'a .csv, .tsv, .xlsx or .jsonl file; it is never changed'));
}

export function withReadingFlags(command: Command): Command {
  return command
    .option('--tab <name>', 'which tab of a workbook has the questions')
    .option('--bot <sender>', 'in a chat log, the sender that is the chatbot, where the names leave doubt')
    .addOption(
      new Option('--replies <which>', 'of a large chat log; by default a run takes a sample').choices([
        'all',
        'sample',
      ]),
    )
    .option(
      '--column <role=header>',
      'what a column is for, such as "Question=What they asked"; can be repeated',
      repeated,
    )
    .option('--show-column <header>', 'another column for both models to see; can be repeated', repeated)
    .addOption(
      new Option('--unticked <meaning>', 'what FALSE means in a column of verdicts').choices(['fail', 'blank']),
    )
    .option('--passing <header=scores>', 'which scores in a column are a pass, such as "Expert verdict=4-5"', repeated)
    .addOption(
      new Option('--labels-picked <how>', 'how the rows with typed labels were chosen').choices(['random', 'by-eye']),
    )
    .addOption(
      new Option('--tool-order <order>', "how an agent's calls must match (default any)").choices([
        'any',
        'in-order',
        'exactly',
      ]),
    )
    .addOption(
      new Option('--decimal-mark <mark>', 'for exact checks on a number such as 1,234').choices(['point', 'comma']),
    )
    .option('--no-header', 'the first row is a question; the other columns are then "Column B" and so on')
    .option('--encoding <name>', 'the encoding of a text file, such as windows-1250');
}

export function withGoal(command: Command): Command {
  return command.option(
    '--goal <share>',
    "the share of answers that must be good, from 0 to 1; by default the workbook's",
    share,
  );
}

export function withSummaryFlags(command: Command): Command {
  return withGoal(withFile(command)).addOption(gateFlag()).option('--json', 'print the figures as one JSON object');
}

export function withCallFlags(command: Command): Command {
  return command
    .option(
      '--base-url <url>',
      'the address of every provider in this run, such as http://127.0.0.1:8080/v1, or default',
    )
    .option('--no-mask', 'send personal data as it is written, to providers too')
    .addOption(maskWordFlag())
    .option('--concurrency <calls>', 'start with this many calls at once and never exceed it')
    .option('--timeout <seconds>', 'the time limit for one call (default 120)')
    .option('--retries <count>', 'extra attempts after a timeout, a temporary error or an unreadable reply (default 2)')
    .option('--max-cost <dollars>', 'stop the run when it has cost this much')
    .option('--price <model=in/out...>', 'US dollars for a million tokens, for a model whose price is not known');
}

export function withModelFlags(command: Command): Command {
  return withCallFlags(command)
    .option(
      '--answer-model <provider:model>',
      `who answers: practice, pasted, or a model at ${PROVIDER_IDS.join(', ')}`,
    )
    .option('--assistant <file-or-url>', 'your chatbot answers: a JSON file that says how to ask it, or its address')
    .option('--assistant-header <name>', 'the header for CATCHRATE_ASSISTANT_KEY (default Authorization)')
    .option('--judge-model <provider:model>', 'who judges: practice, or a model such as openai:gpt-6-luna')
    .option('--partial-credit', 'let a row that meets only some lines of its rubric be Partial')
    .option('--timed', "measure a model's response time, by sending one question at a time")
    .option('--instructions <file>', 'a text file of instructions for the model that answers')
    .option('--rubric <file>', 'a text file of what every answer must do, a line for each thing')
    .option('--rejudge', 'judge every answer again')
    .option('--mask', 'give your chatbot stand-ins for personal data, as providers get')
    .addOption(
      new Option(
        '--deleted-rows <what>',
        'what to do with the records of rows that have been deleted; by default they are left out of the results',
      ).choices(['keep', 'forget']),
    )
    .option('--max-minutes <minutes>', 'stop the run after this long');
}
