import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import { addUsage } from "../../domain/report.js";
import type { TokenUsage } from "../../domain/result.js";
import { verdictSchema } from "../answer.js";
import { API_INSTRUCTIONS, VERDICT_TOOL } from "../briefing/instructions.js";
import type { Tool } from "../tools/tool.js";
import { TOOLS } from "../tools/toolbox.js";
import { type Budget, totalTokens } from "./budget.js";
import type { Reply, Send } from "./client.js";
import { AgentFailure, RUN_AGAIN } from "./failure.js";

// A model's thinking counts towards this.
const MAX_REPLY_TOKENS = 64_000;
const CHARS_PER_TOKEN = 3.5;
// Near the smallest context window of current models.
const FULL_CONTEXT_TOKENS = 160_000;
const CACHED = { cache_control: { type: "ephemeral" } } as const;

export type UserBlock = Anthropic.TextBlockParam | Anthropic.ToolResultBlockParam;

const VERDICT = {
  name: VERDICT_TOOL,
  description: "Gives your verdict on the rule, and ends your work. Call it once, by itself.",
  input: verdictSchema,
};

/** What a model is told that it is for, and the tools that it has. */
export interface Role {
  instructions: string;
  tools: Pick<Tool, "name" | "description" | "input">[];
}

const JUDGE: Role = { instructions: API_INSTRUCTIONS, tools: [...TOOLS, VERDICT] };

function definitionOf({ name, description, input }: Role["tools"][number]): Anthropic.Tool {
  const { $schema, ...schema } = z.toJSONSchema(input);
  return { name, description, input_schema: { ...schema, type: "object" } };
}

const STOPS: Record<string, [cause: string, remedy: string]> = {
  refusal: ["The model refused to judge the rule.", "Reword the rule, or try another --model."],
  max_tokens: ["The model's reply was truncated (max_tokens).", "Narrow the rule with Paths."],
  model_context_window_exceeded: [
    "The model's reply was truncated: its context window is full.",
    "Narrow the rule with Paths.",
  ],
  schema_enforcement_failed: ["The model's reply did not fit its tools' schemas.", RUN_AGAIN],
};

/** The messages of one rule's conversation, and what they cost. */
export class Conversation {
  /** Undefined until a reply has come. */
  usage: TokenUsage | undefined;
  /** The prose of the last reply. */
  lastWords = "";
  readonly #messages: Anthropic.MessageParam[] = [];
  readonly #send: Send;
  readonly #model: string;
  readonly #budget: Budget;
  readonly #instructions: string;
  readonly #tools: Anthropic.Tool[];
  #tokens: number;

  constructor(send: Send, model: string, budget: Budget, role = JUDGE) {
    this.#instructions = role.instructions;
    this.#tools = role.tools.map(definitionOf);
    this.#tokens = estimate([this.#instructions, this.#tools]);
    this.#send = send;
    this.#model = model;
    this.#budget = budget;
  }

  /** Whether there may be no room for a turn after this one. */
  mustEndAfter(content: UserBlock[]): boolean {
    const tokens = this.#tokens + estimate(content);
    return tokens > FULL_CONTEXT_TOKENS || this.#budget.isLastTurn(tokens);
  }

  /** Takes one turn, and gives the tools that the model called. */
  async say(content: UserBlock[], signal: AbortSignal): Promise<Anthropic.ToolUseBlock[]> {
    const tokens = this.#tokens + estimate(content);
    const room = this.#budget.afford(tokens);
    // One cache mark for what all rules share, and one that moves with the conversation.
    const marked = content.map((block) =>
      block === content.at(-1) ? { ...block, ...CACHED } : block,
    );
    const reply = await this.#send(
      {
        model: this.#model,
        max_tokens: Math.min(MAX_REPLY_TOKENS, room),
        system: [{ type: "text", text: this.#instructions, ...CACHED }],
        tools: this.#tools,
        tool_choice: { type: "auto" },
        messages: [...this.#messages, { role: "user", content: marked }],
      },
      signal,
    );
    this.#tokens = totalTokens(reply.usage) || tokens + estimate(reply.content);
    this.#budget.charge(this.#tokens);
    this.usage = this.usage ? addUsage(this.usage, reply.usage) : reply.usage;

    const said = usableContent(reply);
    this.#messages.push({ role: "user", content }, { role: "assistant", content: said });
    this.lastWords = said.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    return said.filter((block) => block.type === "tool_use");
  }
}

function usableContent({ content, stopReason }: Reply): Anthropic.ContentBlock[] {
  const stop = STOPS[stopReason ?? ""];
  if (stop) throw new AgentFailure(...stop);
  // The API sends empty text blocks, and refuses to take them back.
  const said = content.filter((block) => block.type !== "text" || block.text?.trim());
  // A model may fall silent after a tool's result. It is reminded, as after prose.
  return said.length > 0 ? said : [{ type: "text", text: "(No reply.)", citations: null }];
}

function estimate(content: unknown): number {
  return Math.ceil(JSON.stringify(content).length / CHARS_PER_TOKEN);
}
