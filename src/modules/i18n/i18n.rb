module GMR
  module I18n
    @default_locale = :en
    @catalogs = {} # by tag, of the files that have been read

    class << self
      attr_reader :default_locale

      def locale
        @locale || @default_locale
      end

      def locale=(name)
        __use(__tag(name, "locale"), @default_locale)
      end

      def default_locale=(name)
        __use(@locale, __tag(name, "default_locale"))
      end

      def locales
        __paths.keys.map(&:to_sym)
      end

      def t(key, count: nil, **values)
        key = __key(key)
        values = values.merge(count: Internal.number(count, "I18n.t: count")) unless count.nil?
        __chain.each do |catalog|
          entry = catalog[key]
          entry = __plural(entry, catalog.tag, count) if count && entry.is_a?(Hash)
          return __fill(entry, values, key) unless entry.nil?
        end
        __report_missing(key, count)
        key.dup
      end
      alias translate t

      def exists?(key)
        key = __key(key)
        __chain.any? { |catalog| !catalog[key].nil? }
      end

      def __file_changed(path)
        tag = __tag_of_file(path.delete_prefix("locales/")) or return

        @__paths = nil
        was_read = @catalogs.key?(tag) && __paths.key?(tag)
        was_read ? @catalogs[tag] = Internal::Catalog.new(tag, __paths[tag]) : @catalogs.delete(tag)
        @__chain = nil
      end

      private

      def __key(key)
        return key.to_s if key.is_a?(String) || key.is_a?(Symbol)

        raise TypeError, "I18n: expected a String or Symbol for a key, got #{key.inspect}"
      end

      def __tag(name, setting)
        unless name.is_a?(String) || name.is_a?(Symbol)
          raise TypeError, "I18n.#{setting}=: expected a String or Symbol, got #{name.inspect}"
        end

        Internal::LanguageTag.spelling(name.to_s)&.to_sym or
          raise ArgumentError, "I18n.#{setting}=: expected a tag such as en or pt-BR, got #{name.inspect}"
      end

      # The files are read first, so that a bad one changes nothing.
      def __use(locale, default)
        @__chain = __catalogs_for(locale || default, default)
        @locale = locale
        @default_locale = default
        __set_right_to_left(Internal::LanguageTag.right_to_left?(self.locale.to_s))
      end

      def __chain
        @__chain ||= __catalogs_for(locale, @default_locale)
      end

      def __catalogs_for(*locales)
        tags = locales.flat_map { |name| Internal::LanguageTag.fallbacks(name.to_s) }.uniq & __paths.keys
        tags.map { |tag| @catalogs[tag] ||= Internal::Catalog.new(tag, __paths[tag]) }
      end

      def __paths
        @__paths ||= File.list_files("locales", root: :assets).each_with_object({}) do |name, paths|
          tag = __tag_of_file(name)
          paths[tag] = "locales/#{name}" if tag
        end
      end

      def __tag_of_file(name)
        Internal::LanguageTag.spelling(name[0...-5]) if name.downcase.end_with?(".json")
      end

      # A text from another language follows that language's rule.
      def __plural(forms, tag, count)
        return forms["zero"] if count == 0 && forms["zero"]

        wanted = locale.to_s
        same_language = Internal::LanguageTag.language(wanted) == Internal::LanguageTag.language(tag)
        forms[Internal::Plurals.form(same_language ? wanted : tag, count).to_s] || forms["other"]
      end

      def __fill(entry, values, key)
        case entry
        when String then values.empty? ? entry.dup : __interpolate(entry, values, key)
        when Array then entry.map { |item| __fill(item, values, key) }
        when Hash then entry.to_h { |name, item| [name.to_sym, __fill(item, values, key)] }
        else entry
        end
      end

      # One pass, so that nothing in a value is read as a placeholder.
      def __interpolate(words, values, key)
        words.gsub(/%%?\{[^{}]+\}/) do |placeholder|
          next placeholder[1..] if placeholder.start_with?("%%")

          values.fetch(placeholder[2...-1].to_sym) do
            # With a count alone, the rest may be meant for Text.markup.
            Internal.warn_once("#{key} in #{locale} has #{placeholder}, but no such value") if values.keys != [:count]
            placeholder
          end.to_s
        end
      end

      def __report_missing(key, count)
        form = " with the plural form \"other\"" if count && exists?(key)
        Internal.warn_once("no translation of #{key}#{form} in #{locale}")
      end
    end
  end
end
