import { which } from "../commands/which.js";
import { readJunit } from "./junit.js";
import type { Runner } from "./runner.js";
import type { Heard, Session } from "./sessions.js";

const adapt: string = String.raw`
const isRunner = (word) => /(?:^|[\\/])(?:phpunit(?:\.phar)?|pest)$/.test(word);
if (![program, ...args].some(isRunner) || args.some((word) => /^--(?:log-junit|version|list-)/.test(word))) return;
if (chosen && chosen.length === 0) return { skip: true };
const methods = (chosen || []).map((test) => /::(\w+)(?: with data set |$)/.exec(test.name));
const canFilter = chosen && methods.every(Boolean) && ![program, ...args].some((word) => /pest$|^--filter/.test(word));
const filter = canFilter ? ["--filter", "/::(?:" + methods.map((found) => found[1]).join("|") + ")\\b/"] : [];
// PHPUnit 9 takes no option after a path.
const at = args.findIndex(isRunner) + 1;
return { args: [...args.slice(0, at), "--log-junit", session().file("report.xml"), ...filter, ...args.slice(at)] };
`;

function read({ reports, text }: Session): Heard {
  const heard = readJunit(reports, ({ classname, name, file, stack, ...test }) => ({
    ...test,
    name: `${classname}::${name}`,
    file: file?.replace(/::.*/, ""),
    message: stack?.replace(/^.*\n/, "").replace(/^.+\.php:\d+$/gm, ""),
    stack,
  }));
  // The progress line ends with how many tests there were to run.
  const [, ran, planned] = [...text.matchAll(/ (\d+) \/ (\d+) \( *\d+%\)$/gm)].at(-1) ?? [];
  const hasStopped =
    /^PHPUnit \d/m.test(text) && /^[.FEWRSIDN]+$/m.test(text) && (ran === undefined || ran !== planned);
  return { ...heard, complete: heard.complete && !hasStopped };
}

/** Pest is built on PHPUnit, and writes the same report. */
export const phpunit: Runner = {
  name: "phpunit",
  step: /\b(?:phpunit|pest)\b/,
  configuration: /^phpunit\.(?:dist\.)?xml(?:\.dist)?$/,
  wraps: { programs: ["php", "phpunit", "pest"], adapt },
  read,
  language: "php",
  detect(folder, env): string[] | undefined {
    const manifest = folder.read("composer.json", (text) => text) ?? "";
    const runner = Object.entries({ pest: '"pestphp/pest"', phpunit: '"phpunit/phpunit"' }).find(
      ([name, requirement]) => folder.has(`vendor/bin/${name}`) || manifest.includes(requirement),
    );
    if (runner) return [`vendor/bin/${runner[0]}`];
    const isConfigured = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"].some((name) => folder.has(name));
    return isConfigured && which("phpunit", env) ? ["phpunit"] : undefined;
  },
};
