import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { knownView, peekLink } from "./early/link-view.js";

const link = (view, model = "select '東京'") =>
  `#v1=${deflateRawSync(JSON.stringify({ scenario: { model }, view })).toString("base64url")}`;

for (const [name, fragment, view] of [
  ["theme and language", link({ lang: "ja", theme: "dark", panes: ["merge"] }), { lang: "ja", theme: "dark" }],
  ["unknown values", link({ lang: "fr", theme: 1 }), {}],
  ["no view", link(undefined), {}],
  ["no link", "", {}],
  ["a cut-off link", link({ lang: "ja" }).slice(0, 30), {}],
  ["an oversized link", link({ lang: "ja" }, " ".repeat(6e6)), {}],
]) {
  test(`the early view: ${name}`, async () => assert.deepEqual(knownView((await peekLink(fragment)).view), view));
}
