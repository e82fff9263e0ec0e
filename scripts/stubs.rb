# Usage: ruby scripts/stubs.rb FILE
# Writes the signatures in src/ as Ruby with empty methods, for editors that read Ruby and not a project's RBS.

require_relative "signatures"

module Stubs
  HEADER = <<~RUBY.freeze
    # gmr's classes and methods, with no bodies, for completion and help in Ruby LSP. A game never loads this.
    # rubocop:disable all
  RUBY
  GUESSES = <<~RUBY.freeze
    # Ruby LSP guesses a variable's class from its name. These are for `ui` and `map`, and are not in the engine.
    module VariableNames
      class Ui < UI::Builder; end
      class Map < Tilemap; end
    end
  RUBY

  class << self
    def text
      owners = Signatures.owners.reject { |owner| owner.name == "Object" }
      [HEADER, *owners.map { |owner| stub(owner) }, GUESSES].join("\n")
    end

    private

    def stub(owner)
      body = owner.includes.map { |name| "include #{name}" } + owner.api.flat_map { |entry| definition(entry) }
      # Games leave out the GMR::, so the names are at the top level.
      opening = "#{owner.kind} #{owner.name}#{" < #{owner.base}" if owner.base}"
      [*comment(owner.doc), opening, *body.map { |line| "  #{line}" }, "end\n"].join("\n")
    end

    # Ruby has one list of parameters for a method, so this has the first overload's.
    def definition(entry)
      signature = "#{'self.' if entry.singleton}#{entry.name}(#{parameters(entry).join(', ')})"
      [*comment(entry.doc), "def #{signature}; end"]
    end

    def parameters(entry)
      overload = entry.overloads.first
      function = overload.type
      default = ->(name) { entry.defaults.fetch(name.to_s, "nil") }
      [*function.required_positionals.map { |parameter| name_of(parameter) },
       *function.optional_positionals.map { |parameter| "#{name_of(parameter)} = #{default[parameter.name]}" },
       ("*#{name_of(function.rest_positionals)}" if function.rest_positionals),
       *function.required_keywords.keys.map { |name| "#{name}:" },
       *function.optional_keywords.keys.map { |name| "#{name}: #{default[name]}" },
       ("**options" if function.rest_keywords), ("&block" if overload.block)].compact.uniq { |it| it[/\w+/] }
    end

    def name_of(parameter)
      parameter.name.to_s.delete("`")
    end

    def comment(doc)
      doc ? ["# #{doc}"] : []
    end
  end
end

File.write(ARGV.fetch(0), Stubs.text) if $PROGRAM_NAME == __FILE__
