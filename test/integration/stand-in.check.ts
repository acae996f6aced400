import { expect, test } from "vitest";
import { checkReply, checkRequest, shaped } from "../support/github/description.js";

const CREATE = "POST /repos/{owner}/{repo}/issues";
const LIST = "GET /repos/{owner}/{repo}/issues";
const query = (text = "") => new URLSearchParams(text);

test("the stand-in notices traffic that departs from GitHub's description", () => {
  const issue = shaped("issue");
  expect(checkRequest(CREATE, query(), { title: "A" })).toEqual([]);
  expect(checkReply(LIST, 200, [issue])).toEqual([]);
  for (const problems of [
    checkRequest(CREATE, query(), { body: "No title" }),
    checkRequest(CREATE, query(), { title: "A", colour: "red" }),
    checkRequest(LIST, query("state=any"), undefined),
    checkReply(LIST, 200, [{ ...issue, number: "1" }]),
    checkReply(CREATE, 200, issue),
  ]) {
    expect(problems).toHaveLength(1);
  }
});
