AllCops:
  # The newest syntax that mruby 3.3 reads in full.
  TargetRubyVersion: 2.7
  NewCops: disable
  SuggestExtensions: false
  Exclude:
    - "build/**/*"
    - "dist/**/*"

Layout/LineLength:
  Max: 100

# Games are full of x, y, w, h and dt, and of arithmetic on them.
Metrics:
  Enabled: false
Naming/MethodParameterName:
  Enabled: false
Naming/VariableNumber:
  Enabled: false

# The API has names such as set_title and has_key?.
Naming/AccessorMethodName:
  Enabled: false
Naming/PredicateName:
  Enabled: false
Style/PreferredHashMethods:
  Enabled: false

Style/StringLiterals:
  EnforcedStyle: double_quotes
Style/Documentation:
  Enabled: false

# mruby ignores the comment, and a comparison is faster there than a method call.
Style/FrozenStringLiteralComment:
  Enabled: false
Style/NumericPredicate:
  Enabled: false

# Tests read back exactly the numbers that they wrote.
Lint/FloatComparison:
  Exclude:
    - "tests/**/*"
