/// <reference types="node" preserve="true" />

export type { Memory, Slot } from "../directives/memory.js";
export {
  type ChangedFile,
  type CommandOutcome,
  type DirectiveSet,
  defineStep,
  type Halt,
  type Outcome,
  type ReportSection,
  type SetRequest,
  type Step,
  type StepContext,
  type StepEvent,
  type StepResult,
  type WorkContext,
} from "../directives/step.js";
export type { WorkData } from "../directives/work-input.js";
export { InputError } from "../resolvers/input-error.js";
export {
  PromptResolverError,
  type ResolvedPrompt,
  type ResolvePromptOptions,
  resolvePrompt,
} from "../resolvers/prompt.js";
export {
  type Classification,
  type ClassifyOptions,
  REQUEST_TYPES,
  type RequestType,
} from "../scoring/classification/classify.js";
export type { Band, Confidence, Dimensions, ScoreInput } from "../scoring/confidence.js";
export type { Doubt, Settlement } from "../scoring/doubts.js";
export type { RepositoryFacts } from "../scoring/repository-facts.js";
export type { Logger } from "../skills/logger.js";
export type { Mode, Refiner } from "../skills/mode.js";
export type { Model, ModelRequest, ModelResult } from "../skills/model.js";
export type { Rewrite, RewriteMetadata } from "../skills/prompt-rewrite/rewrite.js";
export type { CheckResult } from "./engine/check.js";
export {
  type AmendOptions,
  type AnswerOptions,
  type CheckOptions,
  createEngine,
  type Engine,
  type ReportOptions,
  type RunOptions,
  type WorkOptions,
} from "./engine/engine.js";
export type { Report } from "./engine/report.js";
export type { RunSummary, RunView } from "./engine/run-view.js";
export type { EngineOptions } from "./engine/session.js";
export type { Stats } from "./engine/stats.js";
export type { Trust } from "./engine/trust.js";
export {
  type Diagnosis,
  doctor,
  type InitOptions,
  init,
  type SetupResult,
  type UninstallOptions,
  uninstall,
} from "./hosts/library.js";
export {
  type MiddlewareOptions,
  type RewriteOptions,
  rewritePrompt,
  withPromptRewrite,
} from "./rewrite/rewrite-prompt.js";
export type { PruneOptions, PruneResult } from "./runs/prune.js";
export type { Settings, SettingsOverrides } from "./settings/schema.js";
export {
  type StructureOptions,
  type StructureResult,
  structurePrompt,
  structureResult,
} from "./structure/structure-prompt.js";
export type { TriagePrompt, TriageSource } from "./triage/source.js";
export { type SummaryOptions, summarizeTriage, type TriageSummary } from "./triage/summary.js";
export { type TriageOptions, type TriageResult, type TriageVerdict, triage } from "./triage/triage.js";
export { classify, score } from "./verdicts.js";
export { type VerifyOptions, type VerifyResult, verify } from "./verify.js";
