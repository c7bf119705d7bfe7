import { readFileSync } from "node:fs";
import { DOMParser } from "@xmldom/xmldom";
import { createEngine } from "../../../src/engine/engine.js";
import { structurePrompt, structureResult } from "../../../src/structure/structure-prompt.js";
import { folder } from "../../support/sandbox.js";

export function fixture(name) {
  return readFileSync(new URL(`../../fixtures/structure/${name}.md`, import.meta.url), "utf8");
}

/** The structurer and the engine, in a project of their own. */
export function structurer(defaults = {}) {
  const sandbox = folder();
  const warnings = [];
  const options = { cwd: sandbox.root, env: sandbox.env, onWarning: (text) => warnings.push(text), ...defaults };
  const engine = createEngine(options);
  return {
    sandbox,
    engine,
    warnings,
    structure: (text, request = {}) => structurePrompt(text, { ...options, ...request }),
    answer: async (reply) => structureResult(await engine.answer(reply)),
    submit: async (submission) => structureResult(await engine.submit(submission)),
  };
}

export function structure(text, request) {
  return structurer().structure(text, request);
}

export const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** Reads XML with a parser that the product does not use. It throws at any fault. */
export function parsed(xml) {
  const onError = (level, message) => {
    if (!message.includes("Unicode replacement character")) throw new Error(`${level}: ${message}`);
  };
  const root = new DOMParser({ onError }).parseFromString(xml, "text/xml").documentElement;
  const all = (name) => Array.from(root.getElementsByTagName(name));
  return {
    root,
    all,
    sections: Array.from(root.childNodes).flatMap((node) => (node.nodeType === 1 ? node.nodeName : [])),
    text: (name) =>
      oneLine(
        all(name)
          .map((element) => element.textContent)
          .join(" "),
      ),
    everything: oneLine([root.textContent, ...all("*").map((tag) => tag.getAttribute("name") ?? "")].join(" ")),
  };
}
