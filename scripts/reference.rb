# Writes docs/reference.md from the signatures in src/, and adds new names to the list of those that must never go.
# Run it after changing a signature.

require_relative "signatures"

module Reference
  PAGE = File.join(Signatures::ROOT, "docs/reference.md")
  PROMISED = File.join(Signatures::ROOT, "tests/signatures/fixtures/promised_api.txt")

  class << self
    def page
      owners = Signatures.owners.reject { |owner| owner.api.empty? && owner.doc.nil? }
      links = owners.map { |owner| "[#{owner.name}](##{owner.name.downcase.delete(':')})" }
      <<~TEXT + owners.map { |owner| section(owner) }.join
        # API reference

        `scripts/reference.rb` makes this page from the engine's RBS signatures. A `?` before an argument
        marks it as optional, and one after a type allows nil. A name with `/=` can be set too.

        #{links.join(' · ')}
      TEXT
    end

    def promised
      File.exist?(PROMISED) ? File.readlines(PROMISED, chomp: true) : []
    end

    def write
      File.write(PAGE, page)
      File.write(PROMISED, (promised | Signatures.entries.map(&:key)).sort.map { |key| "#{key}\n" }.join)
    end

    private

    def section(owner)
      words = [owner.doc, owner.base && "A kind of `#{owner.base}`."].compact.join(" ")
      types = owner.aliases.map { |type| "- type `#{type.name}`: #{type.comment&.string&.strip || "`#{type.type}`"}\n" }
      keys = owner.api.map(&:key)
      shown = owner.api.reject { |entry| entry.name.match?(/\w=\z/) && keys.include?(entry.key.chop) }
      items = types + shown.map { |entry| item(entry, keys.include?("#{entry.key}=")) }
      ["\n## #{owner.name}\n", words.empty? ? nil : "#{words}\n", items.empty? ? nil : items.join].compact.join("\n")
    end

    def item(entry, settable)
      makes = entry.name == "initialize"
      name = makes ? "new" : entry.name
      name = "#{entry.owner}.#{name}" if makes || entry.singleton
      forms = entry.overloads.map { |type| "`#{name}#{'/=' if settable && name.match?(/\w\z/)}#{shape(type)}`" }
      "- #{forms.join('<br>')}#{"<br>#{entry.doc}" if entry.doc}\n"
    end

    # What only gives its receiver back, or nothing, is shown with no result.
    def shape(type)
      type.to_s.sub(/\A\[\w+\] /, "").delete_prefix("()").sub(/ -> (void|self|singleton\(\S+\))\z/, "")
    end
  end
end

Reference.write if $PROGRAM_NAME == __FILE__
