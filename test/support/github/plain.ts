import { loopback, sendJson } from "../loopback.js";

/**
 * A server with only the least of GitHub: it lists, creates, edits and comments on issues, and
 * answers 404 to all else. It lists oldest first whatever is asked, and fills no optional field
 * but those in `filer`, which every new issue gets.
 */
export async function startPlainGitHub(filer: object = {}) {
  const issues = [];
  const requests: string[] = [];
  const add = (fields: object) => {
    const blank = { title: "Other", body: null, state: "open", labels: [], said: [] };
    return issues[issues.push({ number: issues.length + 1, ...blank, ...fields }) - 1];
  };
  const origin = await loopback(({ method, url: target }, bytes, response) => {
    const url = new URL(target, origin);
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const issue = issues[Number(/\d+/.exec(url.pathname)) - 1];
    const route = `${method} ${url.pathname.replace(/\d+/, "N")}`;
    requests.push(route);
    switch (route) {
      case "GET /repos/org/app/issues": {
        const { state = "open", page = 1 } = Object.fromEntries(url.searchParams);
        const all = issues.filter((each) => state === "all" || each.state === state);
        const end = Number(page) * 100;
        url.searchParams.set("page", String(Number(page) + 1));
        const headers = end < all.length ? { link: `<${url}>; rel="next"` } : {};
        return sendJson(response, 200, all.slice(end - 100, end), headers);
      }
      case "POST /repos/org/app/issues":
        return sendJson(response, 201, add({ ...body, ...filer }));
      case "PATCH /repos/org/app/issues/N":
        return sendJson(response, 200, Object.assign(issue, body));
      case "POST /repos/org/app/issues/N/comments":
        issue.said.push(body.body);
        return sendJson(response, 201, body);
      default:
        return sendJson(response, 404, { message: "Not Found" });
    }
  });
  const env = { GITHUB_API_URL: origin, GITHUB_REPOSITORY: "org/app", GITHUB_TOKEN: "plain-token" };
  return { env, issues, requests, add };
}
