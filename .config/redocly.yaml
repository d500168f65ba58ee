# npx redocly lint --config .config/redocly.yaml
telemetry: off
apis:
  parlor:
    root: ../openapi/openapi.json
extends:
  - recommended-strict
rules:
  # The project has no licence yet, and the spec must not claim one.
  info-license: off
  operation-description: error
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
