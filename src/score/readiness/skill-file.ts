import type { Observation } from "../../domain/finding.js";
import { splitFrontMatter } from "../../domain/front-matter.js";
import { isObject } from "../../domain/json.js";
import { clip, lineAt } from "../../domain/text.js";
import { folderOf, nameOf } from "../../domain/paths.js";

const NAME = /^[\p{Ll}\p{Lo}\d]+(?:-[\p{Ll}\p{Lo}\d]+)*$/u;
const LIMITS = { name: 64, description: 1024 };

/** Where a SKILL.md departs from the Agent Skills specification. */
export async function skillFileFaults(path: string, text: string): Promise<Observation[]> {
  const fault = (subject: string, line: number, message: string, remedy: string): Observation => ({
    subject,
    kind: "invalid-skill",
    path,
    line,
    message,
    remedy,
  });
  const { frontMatter: frontmatter, body } = splitFrontMatter(text);
  if (frontmatter === undefined) {
    const remedy = "Start it with `name:` and `description:` between two `---` lines.";
    return [fault("frontmatter", 1, "This skill has no frontmatter.", remedy)];
  }
  const lineOf = (offset: number): number => (offset < 0 ? 1 : 1 + lineAt(frontmatter, offset));
  const document = (await import("yaml")).parseDocument(frontmatter, { prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const message = `This skill's frontmatter is not valid YAML: ${error.message}.`;
    const remedy = "Fix it. A value that holds a colon and a space needs quotes.";
    return [fault("frontmatter", lineOf(error.pos[0]), message, remedy)];
  }
  const fields = { name: document.get("name"), description: document.get("description") };
  const faults = (["name", "description"] as const).flatMap((field) => {
    const problem = fieldProblem(field, fields[field], nameOf(folderOf(path)));
    const line = lineOf(frontmatter.search(new RegExp(`^${field}:`, "m")));
    return problem ? [fault(field, line, ...problem)] : [];
  });
  if (body.trim() !== "") return faults;
  const remedy = "Write its instructions below the frontmatter.";
  return [...faults, fault("body", 1, "This skill has no instructions.", remedy)];
}

function fieldProblem(
  field: keyof typeof LIMITS,
  value: unknown,
  folder: string,
): [message: string, remedy: string] | undefined {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  if (text === "") {
    const wanted = field === "name" ? folder : "what it does, and when to use it";
    const lack = isObject(value) ? `a ${field} that is not text` : `no ${field}`;
    return [`This skill's frontmatter has ${lack}.`, `Write \`${field}: ${wanted}\` there.`];
  }
  const length = [...text].length;
  if (length > LIMITS[field]) {
    return [
      `This skill's ${field} has ${length} characters.`,
      `Shorten it to ${LIMITS[field]} or fewer.`,
    ];
  }
  if (field === "description") return undefined;
  if (!NAME.test(text)) {
    return [
      `This skill's name, "${text}", is not lower-case words joined by single hyphens.`,
      "Rename the skill and its folder in that form.",
    ];
  }
  if (text.normalize("NFKC") === folder.normalize("NFKC")) return undefined;
  return [
    `This skill is named "${text}", but its folder is "${clip(folder, 80)}".`,
    "Give the skill and its folder the same name.",
  ];
}
