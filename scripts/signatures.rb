require "rbs"

# The public API, as the .rbs files in src/ declare it.
module Signatures
  ROOT = File.expand_path("..", __dir__)
  Members = RBS::AST::Members
  Declarations = RBS::AST::Declarations

  # A class or module, with what every file declares for it.
  Owner = Struct.new(:name, :doc, :base, :api, :aliases)
  # A method. `overloads` are RBS::MethodTypes.
  Entry = Struct.new(:owner, :name, :singleton, :overloads, :doc) do
    def key
      "#{owner}#{singleton ? '.' : '#'}#{name}"
    end
  end

  class << self
    def owners
      @owners ||= files.each_with_object({}) do |file, found|
        declarations_in(file).each { |declaration| collect(declaration, [], found) }
      end.values.sort_by(&:name)
    end

    def entries
      owners.flat_map(&:api)
    end

    private

    def files
      Dir[File.join(ROOT, "src/**/*.rbs")].sort_by { |file| File.basename(file) }
    end

    # Later versions of rbs give the declarations last of three results.
    def declarations_in(file)
      parsed = RBS::Parser.parse_signature(File.read(file, encoding: "UTF-8"))
      parsed.last.is_a?(Array) ? parsed.last : parsed
    end

    def collect(declaration, outer, found)
      return unless declaration.is_a?(Declarations::Class) || declaration.is_a?(Declarations::Module)

      path = outer + [declaration.name.to_s]
      name = path.join("::").delete_prefix("GMR::")
      owner = found[name] ||= Owner.new(name, nil, nil, [], [])
      owner.doc ||= doc_of(declaration)
      owner.base ||= declaration.super_class&.name&.to_s if declaration.is_a?(Declarations::Class)
      declaration.members.each do |member|
        collect(member, path, found)
        owner.aliases << member if member.class.name.match?(/Declarations::(Type)?Alias\z/)
        methods_of(member, owner).each do |method, overloads|
          owner.api << Entry.new(name, method.to_s, member.kind == :singleton, overloads, doc_of(member))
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
      node.comment&.string&.strip&.tr("\n", " ")
    end
  end
end
