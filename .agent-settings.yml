# workgate's settings, each at its default. With no file at all, everything works the same.
# Put what the team shares in .agent-project-settings.yml; docs/settings.md has the rules.

prompt_optimization:
  default: max # off | mini | max
  inbound: # the mode for `work`, when it differs from the default
  outbound: # the mode for `rewrite`, `structure` and the gate on every prompt
  bypass_prefix: /raw

# The gate on every prompt, which adds context and never blocks.
prompt_optimizer:
  enabled: false
  mode: shadow # shadow only records | advisory adds context
  fire_on: unclear # loss | unclear | nontrivial

agent:
  promptRewrite: false # switches `withPromptRewrite` on

model:
  provider: none # none | anthropic | claude-cli; here it counts only after `workgate trust`
  tiers: {} # model ids for fast, balanced and top
  timeouts: {} # seconds for refine, rewrite, classify, optimize, dispatch and structure

work:
  test_command: # detected when absent
  gates: # detected when absent: [{name: tests, run: make test, paths: ["src/**"]}]
  probe_seconds: 10 # spent on finding out whether the tests notice a broken change; 0 is off
  test_timeout: 1800 # seconds
  check_timeout: 600
  steps: [] # your own step modules; here they count only after `workgate trust`
  enforce: true # in a host: hold edits during a halt, and send the agent back to unfinished steps

classifier:
  keywords: {} # your own words for a request type: {pipeline: [ingest]}
  domain_signals: {} # your own domains: {billing: [invoice, stripe]}
