# Writes docs/reference.md and docs/reference/ from the signatures in src/, and adds new names to the list of those
# that must never go. Run it after changing a signature.

require "fileutils"
require_relative "signatures"
require_relative "reference/item"
require_relative "reference/topics"

module Reference
  DOCS = File.join(Signatures::ROOT, "docs")
  PROMISED = File.join(Signatures::ROOT, "tests/signatures/fixtures/promised_api.txt")
  NOTICE = "<!-- scripts/reference.rb makes this page from the .rbs files in src/. -->".freeze
  HEADINGS = { "_MachineDefinition" => "In a state_machine block", "_StateDefinition" => "In a state block",
               "_FieldList" => "In a serializable block", "_Game" => "Hooks", "_TestFile" => "In a test file" }.freeze

  class << self
    # The text of each page, by its path.
    def pages
      lost = shown_owners - TOPICS.flat_map { |topic| owners_of(topic) }
      raise "give #{lost.map(&:name).join(', ')} a page in scripts/reference/topics.rb" if lost.any?

      TOPICS.to_h { |topic| ["#{DOCS}/reference/#{topic.file}.md", page(topic)] }.merge("#{DOCS}/reference.md" => index)
    end

    def promised
      File.exist?(PROMISED) ? File.readlines(PROMISED, chomp: true) : []
    end

    def write
      texts = pages
      FileUtils.rm_rf("#{DOCS}/reference")
      FileUtils.mkdir("#{DOCS}/reference")
      texts.each { |path, text| File.write(path, text) }
      File.write(PROMISED, (promised | Signatures.entries.map(&:key)).sort.map { |key| "#{key}\n" }.join)
    end

    private

    def shown_owners
      (Signatures.owners + Signatures.interfaces).reject { |owner| owner.api.empty? && owner.doc.nil? }
    end

    def owners_of(topic)
      topic.owners.flat_map { |name| shown_owners.select { |owner| owner.name.split("::").first == name } }
    end

    def heading(owner)
      HEADINGS.fetch(owner.name, owner.name)
    end

    def link(owner, page = "")
      "[#{heading(owner)}](#{page}##{heading(owner).downcase.delete(':').tr(' ', '-')})"
    end

    def index
      rows = TOPICS.map do |topic|
        page = "reference/#{topic.file}.md"
        outer = owners_of(topic).reject { |owner| owner.name.match?(/::|\A_/) }
        "| [#{topic.title}](#{page}) | #{outer.map { |owner| link(owner, page) }.join(', ')} |\n"
      end
      <<~TEXT
        #{NOTICE}

        # API reference

        Every class and method, by topic. Each page names the [guides](README.md) that explain it.

        | Page | Holds |
        |---|---|
        #{rows.join}
        These hold everywhere:

        - A **point** is a `Vec2` or `[x, y]`, and a **rect** is a `Rect` or `[x, y, w, h]`.
        - A **colour** is a name such as `:gold`, a hex String such as `"#FF8800"`, or `[r, g, b]` with an optional alpha, each
          from 0 to 255.
        - Times are in seconds, and angles in degrees, clockwise. `x`, `y`, `w` and `h` are numbers.
        - Most methods that have nothing else to return give back their object, so calls can be chained.
      TEXT
    end

    def page(topic)
      guides = topic.guides.map do |name|
        "[#{File.foreach("#{DOCS}/guides/#{name}.md").first[2..].chomp}](../guides/#{name}.md)"
      end
      <<~TEXT + owners_of(topic).map { |owner| section(owner) }.join
        #{NOTICE}

        # #{topic.title}

        Part of the [API reference](../reference.md). To learn it, read #{TypeWords.list(guides, 'and')}.

        #{owners_of(topic).map { |owner| link(owner) }.join(' · ')}
      TEXT
    end

    def section(owner)
      shared = owner.includes.map { |name| "`#{name}`" }
      words = [owner.doc, ("It is a kind of `#{owner.base}`." if owner.base),
               ("It has the methods of #{TypeWords.list(shared, 'and')} too." if shared.any?)].compact.join(" ")
      constants = owner.constants.map { |name, doc| "- `#{owner.name}::#{name}`<br>\n  #{doc}\n" }
      makers, properties, methods = items(owner)
      parts = ["\n## #{heading(owner)}\n", "#{words}\n", bullets(makers, properties), table(properties),
               bullets(methods, properties) + constants.join]
      parts.reject { |part| part.strip.empty? }.join("\n")
    end

    # What makes an object, what can be both read and set, and the rest.
    def items(owner)
      by_key = owner.api.to_h { |entry| [entry.key, entry] }
      setter_of = ->(entry) { by_key["#{entry.key}="] if entry.name.match?(/\w\z/) && entry.overloads.one? }
      shown = owner.api - owner.api.filter_map(&setter_of)
      properties, rest = shown.map { |entry| Item.new(entry, setter_of.call(entry)) }.partition(&:property?)
      makers, methods = rest.partition { |item| owner.kind == :class && item.of_class? }
      [makers, properties, methods]
    end

    def table(properties)
      rows = properties.map { |item| "| `#{item.forms.first}` | #{item.value} | #{item.meaning} |\n" }
      rows.empty? ? "" : "| To read or set | Value | Meaning |\n|---|---|---|\n#{rows.join}"
    end

    # Neighbours with the same words share them.
    def bullets(items, properties)
      items.chunk { |item| [item.words, item.options(properties.map(&:name))] }.map do |(words, options), alike|
        calls = alike.flat_map(&:forms).map { |form| "`#{form}`" }.join(alike.size > 1 ? ", " : "<br>\n  ")
        "- #{calls}<br>\n  #{words}\n#{options.map { |option| "  - #{option}\n" }.join}"
      end.join
    end
  end
end

Reference.write if $PROGRAM_NAME == __FILE__
