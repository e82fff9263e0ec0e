AllCops:
  TargetRubyVersion: 2.7
  NewCops: disable
  SuggestExtensions: false
  Exclude:
    - "build/**/*"
    - "dist/**/*"

# A line that would fit is not always clearer on one.
Style/IfUnlessModifier:
  Enabled: false
Style/WhileUntilModifier:
  Enabled: false
Style/GuardClause:
  Enabled: false

# `assert_equal [1], items.map { ... }` means what it looks like.
Lint/AmbiguousBlockAssociation:
  Exclude: ["tests/**/*", "bench/programs/*"]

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

# A hook keeps things through a reload with ||=, which is no memoizing.
Naming/MemoizedInstanceVariableName:
  Exclude: ["templates/**/*"]

# These are written as the games that they stand for are, and a benchmark's Ruby is what it measures.
Style/GlobalVars:
  Exclude: ["bench/scenes/*", "tests/support/game_helpers.rb"]
Style/MixinUsage:
  Exclude: ["bench/scenes/*", "tests/support/game_helpers.rb"]
Style/SymbolProc:
  Exclude: ["bench/scenes/*"]

# Translations and markup have %{name} placeholders, which are not those of `format`.
Style/FormatStringToken:
  Enabled: false
