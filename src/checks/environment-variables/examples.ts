/** A file that shows which environment variables to set, such as `.env.example` or `sample.env`. */
export function isEnvExample(path: string): boolean {
  return (
    /(?:^|\/)(?:\.?env(?:\.\w+)?[._-](?:example|sample|template|dist)(?:\.\w+)?|\.?(?:example|sample|template)\.env)$/.test(
      path,
    ) && !/\.(?:[cm]?[jt]s|py|md|json)$/.test(path)
  );
}
