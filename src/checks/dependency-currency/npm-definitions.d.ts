declare module "@npmcli/config/lib/definitions/index.js" {
  import type Config from "@npmcli/config";

  const npm: {
    definitions: Config.DefinitionsObject;
    shorthands: Config.ShortFlags;
    flatten: (settings: Record<string, unknown>, flat: Record<string, unknown>) => void;
  };
  export default npm;
}
