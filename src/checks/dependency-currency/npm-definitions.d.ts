declare module "@npmcli/config/lib/definitions/index.js" {
  import type Config from "@npmcli/config";

  const npm: {
    definitions: Config.DefinitionsObject;
    shorthands: Config.ShortFlags;
    flatten: (settings: Record<string, unknown>, flat: Record<string, unknown>) => void;
  };
  export default npm;
}

declare module "@npmcli/agent" {
  import { Agent as HttpAgent } from "node:http";

  export class Agent extends HttpAgent {
    constructor(options: Record<string, unknown>);
    readonly proxy: { url?: URL };
  }
  export function getAgent(url: string, options: Record<string, unknown>): Agent;
}

declare module "npm-registry-fetch/lib/auth.js" {
  export default function getAuth(url: string, options: object): { cert?: string; key?: string };
}
