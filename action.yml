name: workgate verify
description: Proves a pull request against its base, and runs again the evidence in its body's receipt.
inputs:
  base:
    description: The branch or commit to compare with. By default, the pull request's base.
    default: ""
  ticket:
    description: A file with a ticket, whose criteria the pull request is held to.
    default: ""
  keep:
    description: "true if behaviour is meant to stay, so that no test has to fail on the base."
    default: "false"
  run-checks:
    description: "true to run the receipt's commands too, which the pull request's author wrote."
    default: "false"
  working-directory:
    description: Where the project is checked out.
    default: .
runs:
  using: composite
  steps:
    - name: Build workgate
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm run --silent prepare
    - name: Verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go by the environment, and the pull request by its event file, so that no shell reads either.
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TICKET: ${{ inputs.ticket }}
        INPUT_KEEP: ${{ inputs.keep }}
        INPUT_RUN_CHECKS: ${{ inputs.run-checks }}
      run: node "$GITHUB_ACTION_PATH/scripts/github-action.mjs"
