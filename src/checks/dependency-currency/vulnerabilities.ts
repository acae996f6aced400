import { askOsv, type OsvAnswers } from "./osv.js";
import { Service } from "./service.js";
import { type Survey, survey, type SurveyContext } from "./survey.js";

const OSV_URL = "https://api.osv.dev";

/**
 * Each place that brings in a vulnerable version, with its use and its advisories. It contacts OSV,
 * so call it only when online. With `outage` set, or nothing `checked`, an empty list proves nothing.
 */
export async function findVulnerabilities(
  context: SurveyContext,
  known?: Survey,
): Promise<OsvAnswers> {
  const { open, gaps } = known ?? (await survey(context));
  const osv = new Service("OSV", context.env.HARNESS_GC_OSV_URL || OSV_URL, context.signal);
  const answers = await askOsv(
    osv,
    open.filter(({ version }) => version),
  );
  return { ...answers, gaps: [...answers.gaps, ...gaps] };
}
