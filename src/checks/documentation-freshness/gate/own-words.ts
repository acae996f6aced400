import { splitFrontMatter } from "../../../domain/front-matter.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { anyOf } from "../../../domain/text.js";
import { DATE } from "../judge/wording.js";
import { outlineOf } from "../read/anchors.js";

/** What a page says of itself. */
export interface OwnWords {
  /** It says that it is finished, withdrawn or not yet so. */
  status?: string;
  /** It gives the day on which it was written. */
  date?: string;
  /** How much its title and its sections are those of a report or a plan: 0 for not at all, 3 or more for plainly. */
  workSigns: number;
  /** Its title or its folder calls it a report or a plan, in a word that manuals seldom use. */
  isCalledWork?: boolean;
  /** It says that a tool writes it. */
  isGenerated?: boolean;
  /** It opens as the README that a starter kit leaves. */
  isFromStarter?: boolean;
}

const OPENING = 1200;
const FIELD = String.raw`^[>\s|*_-]{0,6}`;
const VALUE = String.raw`[*_]{0,2} ?[:=|][*_]{0,2}\W{0,9}`;
const STATUS = new RegExp(
  `(?:${FIELD}(?:status|state)${VALUE}|^#+ Status\\n+\\W{0,9})([a-z][a-z -]*)`,
  "im",
);
const LIVING =
  /^(active|stable|current|living|published|maintained|supported|new|beta|alpha|experimental|production|canonical|normative|updated|up[ -]to[ -]date)/i;
const DATED = new RegExp(
  `${FIELD}(?!.{0,12}(?:updat|modif|review|verif|edit|lastmod))[\\w ]{0,20}(?:date|created|written|completed|generated)\\w*${VALUE}${DATE}|^# .*${DATE}`,
  "im",
);
const WITHDRAWN = anyOf(
  [
    new RegExp(
      String.raw`\b(?:document(?:ation)?|doc|manual|tutorial|article|page|guide|file|note|plan|design|readme|content)s? (?:is|are` +
        String.raw`|was|has been) (?:now |kept |retained |preserved )?(?:\w+ ){0,2}(?:outdated` +
        "|out.of.date|stale|unmaintained|obsolete|deprecated|archived|superseded|historical|no longer)",
    ),
    /^[>\s*_#[!]*(?:\W+ )?(?:outdated|obsolete|archived|superseded|historical|deprecated)\b[^\n]{0,20}[*:\]—-]/,
    /^# .*\((?:outdated|obsolete|archived|archival|superseded|historical)\)/,
    /^(?:archived|deprecated|draft): *true/,
  ],
  "im",
);
const GENRE = new RegExp(
  String.raw`\b(audit|review|report|analysis|investigation|research|findings|assessment` +
    "|evaluation|comparison|summary|recap|log|journal|plan|proposal|(re)?design|spec" +
    "|specification|handoff|hand-off|progress|status|results|notes|refactor(ing)?" +
    String.raw`|fix(es)?|implementation|backlog|todos?|ideas|introducing|announcing)\b`,
  "i",
);
const WORK_TITLE =
  /\b(report|plan|audit|analysis|investigation|assessment|proposal|findings|summary)( (for|of|on)\b|:| [-–—(]|\W*$)/i;
/** "Summary" or "report" of a piece of work, in Chinese. */
const CHINESE_WORK_TITLE = /(完成|修复|重构|优化|实施|实现|迁移|工作)(总结|报告)$/;
const WORK_FOLDER =
  /(^|\/)(reports|research|designs?|audits|investigations|analys[ei]s|work-?items|slides|talks|seminars?|presentations|[\w.]+-notes)\//i;
/** One study of one subject. A shorter name, such as `security-audit`, is as often a guide's. */
const WORK_NAME =
  /^([^-_]+[-_]){2,}(audit|investigation|exploration|findings|AUDIT|ANALYSIS|INVESTIGATION|FINDINGS)\.\w+$/;
/** It says which commit it describes. */
const OF_ONE_COMMIT =
  /\b(as of|against|at|based on)( \w+)? commit:? [`*[]*(?=[a-f]*\d)[\da-f]{7,40}\b/i;
const GENERATED =
  /\b(do not|don't) (edit|modify)\b.{0,100}\bgenerated\b|\bgenerated\b.{0,100}\b(do not|don't) (edit|modify)\b|\bthis (file|page|document) (is|was|has been) (auto-?|automatically )?generated|^<!-- *(do not|don't) edit this (file|page)\b/i;
/** How a page opens that is about work still to do. */
const INTENT = anyOf(
  [
    /\bwe(?: are|'re) going to (?:implement|change|redesign|refactor)\b|\bwe (?:plan|propose|intend) to\b/,
    /\bthis\s+(?:document|doc|file)\s+(?:proposes|(?:is|holds|outlines|describes|captures)\s+(?:an?|the|our)\s+(?:\w+\s+)?(?:plan|proposal|draft|notes)\b)/,
  ],
  "i",
);
const UNFILLED = /\b(?:customi[sz]e|tailor|adapt|fill (?:in|out)) this (?:file|template)\b/i;
const STARTER =
  /^This (?:is an? .{0,60})?project (?:was )?(?:bootstrapped|generated) (?:with|using)\b|^This template (?:provides|should help)\b/m;
/** Sections that a piece of work has, and a manual has not. */
const WORK_SECTION = new RegExp(
  String.raw`^\W*(?:\d+\W+)?(problem|root cause|proposal|proposed|motivation|goals?\b` +
    "|non-goals|(acceptance|success) criteria|findings|recommendations?" +
    String.raw`|executive summary|open questions|(phase|milestone) \w\b|risks|alternatives` +
    "|rollout|timeline|implementation (plan|notes|steps)|current (state|behaviou?r)" +
    String.raw`|what (changed|was)|changes made|files (changed|modified|to)|decisions?\b` +
    "|out of scope|remaining work)",
  "i",
);

const RETIRED =
  /\b(?:this (?:repo|repository|project|codebase)|the code here) (?:is|has been) (?:(?!not |never )\w+ ){0,3}(?:deprecated|archived|abandoned|unmaintained|no longer maintained)(?=[*_]*(?:[.!,;]| [-–—] | and | in favou?r|$))/im;

/** Whether a README opens by saying that nobody keeps the repository. */
export function saysRetired(readme: string): boolean {
  return RETIRED.test(readme.slice(0, OPENING).split(/(?<=\n)## /)[0] ?? "");
}

export function ownWordsOf(text: string, path: string): OwnWords {
  const { frontMatter = "", body } = splitFrontMatter(text);
  // A field further down belongs to a section or a sample.
  const opening = `${frontMatter}\n${body.slice(0, OPENING).split(/^(?:```|## (?!Status))/m)[0]}`;
  const stated = STATUS.exec(opening)?.[1]?.trim();
  const status =
    stated && !LIVING.test(stated)
      ? `its status is "${stated}"`
      : WITHDRAWN.test(opening)
        ? "it says that it is out of date"
        : UNFILLED.test(opening.slice(0, OPENING / 6))
          ? "it says that it is a template to fill in"
          : undefined;
  const headings = outlineOf(text, path).headings.map(({ title }) => title);
  const sections = new Set(
    headings.flatMap((heading) => WORK_SECTION.exec(heading)?.[1]?.toLowerCase() ?? []),
  );
  const isNamedSo = GENRE.test(
    `${nameOf(folderOf(path)).replace(/s$/, "")} ${nameOf(path).replaceAll("_", " ")} ${headings[0] ?? ""}`,
  );
  const isLog = headings.filter((heading) => new RegExp(DATE).test(heading)).length > 1;
  const isTicked = (body.match(/^\s*[-*] \[x\]/gim)?.length ?? 0) > 2;
  const strong = [isNamedSo, isTicked, INTENT.test(opening)].filter(Boolean);
  const signs = sections.size + strong.length * 2 + Number(isLog) * 3;
  return {
    status,
    date: DATED.test(opening)
      ? "it is dated, and tells of that day"
      : OF_ONE_COMMIT.test(opening)
        ? "it tells of the code at one commit"
        : undefined,
    workSigns: signs,
    isCalledWork:
      WORK_FOLDER.test(path) ||
      WORK_NAME.test(nameOf(path)) ||
      CHINESE_WORK_TITLE.test(headings[0] ?? "") ||
      (signs >= 3 && WORK_TITLE.test(headings[0] ?? "")),
    isGenerated: GENERATED.test(body.slice(0, OPENING / 3)),
    isFromStarter: STARTER.test(body.slice(0, OPENING / 3)),
  };
}
