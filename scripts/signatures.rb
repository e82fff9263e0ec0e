require "rbs"

# The public API, as the .rbs files in src/ declare it.
module Signatures
  ROOT = File.expand_path("..", __dir__)
  Members = RBS::AST::Members
  Declarations = RBS::AST::Declarations

  KINDS = { Declarations::Class => :class, Declarations::Module => :module,
            Declarations::Interface => :interface }.freeze
  # A comment's last line may give the values of what is optional, as "Defaults: fps: 12, loop: true".
  DEFAULTS = /^Defaults: (.*)\n?\z/.freeze

  # A class, module or interface, with what every file declares for it. `constants` are comments by name.
  Owner = Struct.new(:name, :kind, :doc, :base, :api, :aliases, :includes, :constants)
  # A method. `overloads` are RBS::MethodTypes, and `defaults` is Ruby's text for each, by name.
  Entry = Struct.new(:owner, :name, :singleton, :overloads, :doc, :defaults) do
    def key
      "#{owner}#{singleton ? '.' : '#'}#{name}"
    end
  end

  class << self
    def owners
      declared.reject { |owner| owner.kind == :interface }
    end

    # What the blocks of `state_machine` and the like can call.
    def interfaces
      declared.select { |owner| owner.kind == :interface }
    end

    def entries
      owners.flat_map(&:api)
    end

    private

    def declared
      @declared ||= files.each_with_object({}) do |file, found|
        declarations_in(file).each { |declaration| collect(declaration, [], found) }
      end.values.sort_by(&:name)
    end

    def files
      Dir[File.join(ROOT, "src/**/*.rbs")].sort_by { |file| File.basename(file) }
    end

    # Later versions of rbs give the declarations last of three results.
    def declarations_in(file)
      parsed = RBS::Parser.parse_signature(File.read(file, encoding: "UTF-8"))
      parsed.last.is_a?(Array) ? parsed.last : parsed
    end

    def collect(declaration, outer, found)
      kind = KINDS[declaration.class] or return

      path = outer + [declaration.name.to_s]
      name = path.join("::").delete_prefix("GMR::")
      owner = found[name] ||= Owner.new(name, kind, nil, nil, [], [], [], {})
      owner.doc ||= doc_of(declaration)
      owner.base ||= declaration.super_class&.name&.to_s if declaration.is_a?(Declarations::Class)
      declaration.members.each do |member|
        collect(member, path, found)
        owner.aliases << member if member.class.name.match?(/Declarations::(Type)?Alias\z/)
        owner.includes << member.name.to_s if member.is_a?(Members::Include)
        owner.constants[member.name.to_s] = doc_of(member) if member.is_a?(Declarations::Constant)
        methods_of(member, owner).each do |method, overloads|
          owner.api << Entry.new(name, method.to_s, member.kind == :singleton, overloads, doc_of(member),
                                 defaults_of(member))
        end
      end
    end

    def methods_of(member, owner)
      case member
      when Members::MethodDefinition
        { member.name => member.respond_to?(:overloads) ? member.overloads.map(&:method_type) : member.types }
      when Members::Alias
        { member.new_name => owner.api.find { |entry| entry.name == member.old_name.to_s }.overloads }
      when Members::AttrReader, Members::AttrWriter, Members::AttrAccessor then accessors_of(member)
      else {}
      end
    end

    def accessors_of(member)
      types = {}
      types[member.name] = "() -> (#{member.type})" unless member.is_a?(Members::AttrWriter)
      types["#{member.name}="] = "(#{member.type} value) -> void" unless member.is_a?(Members::AttrReader)
      types.transform_values { |type| [RBS::Parser.parse_method_type(type)] }
    end

    def doc_of(node)
      node.comment&.string&.sub(DEFAULTS, "")&.strip&.tr("\n", " ")
    end

    def defaults_of(node)
      node.comment&.string.to_s[DEFAULTS, 1].to_s.split(/, (?=\w+: )/).to_h { |pair| pair.split(": ", 2) }
    end
  end
end
