import { Command } from "commander";
import { publicScore } from "../../domain/secret-places.js";
import { SCORE_FORMATS, type ScoreFormat, renderScore } from "../../report/score-render.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import { assertWritable, emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";
import { usesColour } from "../terminal.js";

interface Options {
  format: ScoreFormat;
  output?: string;
  only?: string[];
  skip?: string[];
}

export function scoreCommand(): Command {
  return withOutputOptions(new Command("score"), SCORE_FORMATS)
    .description("score agent readiness, and seven criteria of the code")
    .option("--only <ids>", "score only these checks and criteria, or readiness or scorecard", ids)
    .option("--skip <ids>", "score all but these", ids)
    .action(async ({ format, output, only, skip }: Options, command: Command) => {
      const workspace = await workspaceOf(command, { sectionOptional: true });
      assertWritable(output, workspace);
      const { score } = await import("../../commands/score.js");
      const whole = await score(workspace, { only, skip });
      const report = isPublicWorkflow(process.env) ? publicScore(whole) : whole;
      emit(
        await renderScore(report, format, { colour: !output && usesColour(process.stdout) }),
        output,
      );
    });
}

function ids(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",")];
}
