import { Command } from "commander";
import { VERSION } from "../domain/version.js";

export async function main(args: string[]): Promise<void> {
  await new Command("harness-gc").version(VERSION).parseAsync(args, { from: "user" });
}
