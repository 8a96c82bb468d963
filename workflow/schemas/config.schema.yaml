$schema: https://json-schema.org/draft/2020-12/schema
description: A study. docs/workflow.md explains each key.
type: object
additionalProperties: false
required:
  [name, draft, seed, replicates, block_replicates, block_span, fit_timeout, solver,
   contaminations, methods, panels, tuning]
properties:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
  draft: {type: boolean}
  seed: {type: integer, minimum: 0}
  replicates: {$ref: "#/$defs/replicates"}
  block_replicates: {type: integer, minimum: 1}
  block_span: {enum: [panel, study]}
  fit_timeout: {type: number, exclusiveMinimum: 0, maximum: 1000000}
  solver: {enum: [native, cvxpy]}
  contaminations: {$ref: "#/$defs/names"}
  methods: {$ref: "#/$defs/names"}
  panels:
    type: array
    minItems: 1
    items:
      type: object
      additionalProperties: false
      required: [name, n, p, epsilon]
      properties:
        name: {$ref: "#/$defs/word"}
        model: {type: [string, array], items: {type: string}, minItems: 1}
        contaminations: {$ref: "#/$defs/names"}
        methods: {$ref: "#/$defs/names"}
        n: {$ref: "#/$defs/sizes"}
        p: {$ref: "#/$defs/sizes"}
        epsilon: {$ref: "#/$defs/shares"}
        replicates: {$ref: "#/$defs/replicates"}
        vary: {type: string}
        norm: {type: string}
        rate:
          type: object
          additionalProperties: false
          required: [title, slope]
          properties: {title: {type: string}, slope: {type: number}}
        tables:
          type: object
          propertyNames: {$ref: "#/$defs/word"}
          additionalProperties: {type: string}
        ellipses:
          type: object
          propertyNames: {$ref: "#/$defs/word"}
          additionalProperties:
            type: object
            additionalProperties: false
            required: [contamination, epsilon]
            properties:
              contamination: {type: string}
              epsilon: {type: array, items: {type: number}}
  tuning:
    type: object
    additionalProperties: false
    required: [use_tuned, n, p, epsilon, sweeps]
    properties:
      use_tuned: {type: boolean}
      n: {$ref: "#/$defs/sizes"}
      p: {$ref: "#/$defs/sizes"}
      epsilon: {$ref: "#/$defs/shares"}
      sweeps:
        type: array
        items:
          type: object
          additionalProperties: false
          required: [methods, lambda0, published]
          properties:
            methods: {$ref: "#/$defs/names"}
            lambda0: {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 0}}
            published: {type: number}
$defs:
  word: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_]*$"}
  names: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  replicates: {type: integer, minimum: 2, maximum: 100000}
  # One value, or a list of them.
  sizes:
    type: [integer, array]
    minimum: 1
    minItems: 1
    uniqueItems: true
    items: {type: integer, minimum: 1}
  shares:
    type: [number, array]
    minimum: 0
    exclusiveMaximum: 1
    minItems: 1
    uniqueItems: true
    items: {type: number, minimum: 0, exclusiveMaximum: 1}
