import type Anthropic from "@anthropic-ai/sdk";
import { InputError } from "../../domain/errors.js";
import { placeOf } from "../../domain/finding.js";
import { type Answer, toAnswer } from "../answer.js";
import type { Assignment } from "../assignment.js";
import { briefing } from "../briefing/briefing.js";
import { VERDICT_TOOL } from "../briefing/instructions.js";
import { ReadingLog } from "../reading-log.js";
import { callTool, type ToolReply } from "../tools/toolbox.js";
import { reviewAnswer } from "../verify/answer.js";
import { withSecondTry } from "../verify/second-try.js";
import type { Conversation, UserBlock } from "./conversation.js";
import { AgentFailure, RUN_AGAIN } from "./failure.js";

const MAX_CALLS_PER_TURN = 12;

const REMINDER = `Prose is not read. Call ${VERDICT_TOOL}, with no findings if the rule holds.`;
const LAST_TURN = `This is your last turn. Call ${VERDICT_TOOL} now, and list under notChecked what you did not get to.`;
const HURRIED = { message: "The model reached its budget and had to conclude early." };

export interface Conclusion {
  answer: Answer;
  /** The model was made to stop before it chose to. */
  hurried: boolean;
}

/** Lets the model read until it gives a verdict, with one chance to fix it. Throws an `AgentFailure` otherwise. */
export async function investigate(
  assignment: Assignment,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<Conclusion> {
  let [reminded, hurried] = [false, false];
  const log = new ReadingLog();
  // What a tool gives counts as read only once the model has answered it.
  let read: string[] = [];

  /** Goes on from `content` until the model calls the verdict tool, and gives the calls of that turn. */
  async function untilVerdict(content: UserBlock[]): Promise<Anthropic.ToolUseBlock[]> {
    for (;;) {
      const calls = await conversation.say(content, signal);
      read = log.readInFull();
      if (calls.some(isVerdict)) return calls;
      if (calls.length === 0 && reminded) {
        throw new AgentFailure(
          "The model answered in prose, or not at all, and gave no verdict.",
          RUN_AGAIN,
        );
      }
      reminded ||= calls.length === 0;
      content = calls.length > 0 ? await results(calls) : [textBlock(REMINDER)];
      if (conversation.mustEndAfter(content)) {
        hurried ||= calls.length > 0;
        content.push(textBlock(LAST_TURN));
      }
    }
  }

  async function results(calls: Anthropic.ToolUseBlock[], complaint = ""): Promise<UserBlock[]> {
    const blocks: UserBlock[] = [];
    for (const [index, call] of calls.entries()) {
      let reply: ToolReply;
      if (isVerdict(call)) reply = { text: complaint, isError: true };
      else if (index >= MAX_CALLS_PER_TURN)
        reply = { text: "Too many calls at once.", isError: true };
      else reply = await callTool(assignment.view, call, signal, log);
      const content = wellFormed(reply.text);
      blocks.push({ type: "tool_result", tool_use_id: call.id, content, is_error: reply.isError });
    }
    return blocks;
  }

  const conclude = (answer: Answer): Conclusion => ({
    answer: { ...answer, read, notChecked: [...answer.notChecked, ...(hurried ? [HURRIED] : [])] },
    hurried,
  });

  const calls = await untilVerdict([textBlock(await briefing(assignment))]);
  const first = answerIn(calls);
  const complaint = await complaintAbout(assignment, first);
  if (!(first instanceof AgentFailure) && !complaint) return conclude(first);

  try {
    const second = answerIn(await untilVerdict(await results(calls, complaint)));
    if (second instanceof AgentFailure) throw second;
    return conclude(
      first instanceof AgentFailure ? second : await withSecondTry(assignment, first, second),
    );
  } catch (error) {
    // A fix that fails costs nothing that was verified already.
    const isExpected = error instanceof AgentFailure || signal.aborted;
    if (first instanceof AgentFailure || !isExpected) throw error;
    return conclude(first);
  }
}

function isVerdict(call: Anthropic.ToolUseBlock): boolean {
  return call.name === VERDICT_TOOL;
}

/** The verdict of one turn, which a model may have spread over several calls. */
function answerIn(calls: Anthropic.ToolUseBlock[]): Answer | AgentFailure {
  try {
    const parts = calls
      .filter(isVerdict)
      .map(({ input }) => toAnswer(input, "The model's verdict is malformed"));
    return {
      findings: parts.flatMap((part) => part.findings),
      notChecked: parts.flatMap((part) => part.notChecked),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new AgentFailure(error.message, RUN_AGAIN);
  }
}

async function complaintAbout(
  assignment: Assignment,
  answer: Answer | AgentFailure,
): Promise<string> {
  const again = `You have one chance to fix this: call ${VERDICT_TOOL} again.`;
  if (answer instanceof AgentFailure) return `${answer.message}\n${again}`;
  const { rejected } = await reviewAnswer(assignment, answer, { needsBecause: true });
  if (rejected.length === 0) return "";
  return [
    "These findings were rejected. Any others are accepted, and need not be sent again.",
    ...rejected.map((claim) => `- ${placeOf(claim)} (${claim.message}): ${claim.reason}`),
    `${again} Read the files first if you need to, and leave out what you cannot support.`,
  ].join("\n");
}

function textBlock(text: string): UserBlock {
  return { type: "text", text: wellFormed(text) };
}

// Cutting a line can leave half a surrogate pair, for which the API refuses the whole request.
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}
