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
        use_locales(checked_tag(name, "locale"), @default_locale)
      end

      def default_locale=(name)
        use_locales(@locale, checked_tag(name, "default_locale"))
      end

      def locales
        catalog_paths.keys.map(&:to_sym)
      end

      def t(key, count: nil, **values)
        key = checked_key(key)
        values = values.merge(count: Internal.number(count, "I18n.t: count")) unless count.nil?
        catalog_chain.each do |catalog|
          entry = catalog[key]
          entry = plural_form(entry, catalog.tag, count) if count && entry.is_a?(Hash)
          return filled(entry, values, key) unless entry.nil?
        end
        report_missing(key, count)
        key.dup
      end
      alias translate t

      def exists?(key)
        key = checked_key(key)
        catalog_chain.any? { |catalog| !catalog[key].nil? }
      end

      def __file_changed(path)
        tag = tag_of_file(path.delete_prefix("locales/")) or return

        @catalog_paths = nil
        was_read = @catalogs.key?(tag) && catalog_paths.key?(tag)
        was_read ? @catalogs[tag] = Internal::Catalog.new(tag, catalog_paths[tag]) : @catalogs.delete(tag)
        @catalog_chain = nil
      end

      private

      def checked_key(key)
        return key.to_s if key.is_a?(String) || key.is_a?(Symbol)

        raise TypeError, "I18n: expected a String or Symbol for a key, got #{key.inspect}"
      end

      def checked_tag(name, setting)
        unless name.is_a?(String) || name.is_a?(Symbol)
          raise TypeError, "I18n.#{setting}=: expected a String or Symbol, got #{name.inspect}"
        end

        Internal::LanguageTag.spelling(name.to_s)&.to_sym or
          raise ArgumentError, "I18n.#{setting}=: expected a tag such as en or pt-BR, got #{name.inspect}"
      end

      # The files are read first, so that a bad one changes nothing.
      def use_locales(locale, default)
        @catalog_chain = catalogs_for(locale || default, default)
        @locale = locale
        @default_locale = default
        __set_right_to_left(Internal::LanguageTag.right_to_left?(self.locale.to_s))
      end

      def catalog_chain
        @catalog_chain ||= catalogs_for(locale, @default_locale)
      end

      def catalogs_for(*locales)
        tags = locales.flat_map { |name| Internal::LanguageTag.fallbacks(name.to_s) }.uniq & catalog_paths.keys
        tags.map { |tag| @catalogs[tag] ||= Internal::Catalog.new(tag, catalog_paths[tag]) }
      end

      def catalog_paths
        @catalog_paths ||= File.list_files("locales", root: :assets).each_with_object({}) do |name, paths|
          tag = tag_of_file(name)
          paths[tag] = "locales/#{name}" if tag
        end
      end

      def tag_of_file(name)
        Internal::LanguageTag.spelling(name[0...-5]) if name.downcase.end_with?(".json")
      end

      # A text from another language follows that language's rule.
      def plural_form(forms, tag, count)
        return forms["zero"] if count == 0 && forms["zero"]

        wanted = locale.to_s
        same_language = Internal::LanguageTag.language(wanted) == Internal::LanguageTag.language(tag)
        forms[Internal::Plurals.form(same_language ? wanted : tag, count).to_s] || forms["other"]
      end

      def filled(entry, values, key)
        case entry
        when String then values.empty? ? entry.dup : interpolate(entry, values, key)
        when Array then entry.map { |item| filled(item, values, key) }
        when Hash then entry.to_h { |name, item| [name.to_sym, filled(item, values, key)] }
        else entry
        end
      end

      # One pass, so that nothing in a value is read as a placeholder.
      def interpolate(words, values, key)
        words.gsub(/%%?\{[^{}]+\}/) do |placeholder|
          next placeholder[1..] if placeholder.start_with?("%%")

          values.fetch(placeholder[2...-1].to_sym) do
            # With a count alone, the rest may be meant for Text.markup.
            Internal.warn_once("#{key} in #{locale} has #{placeholder}, but no such value") if values.keys != [:count]
            placeholder
          end.to_s
        end
      end

      def report_missing(key, count)
        form = " with the plural form \"other\"" if count && exists?(key)
        cause = ", since the assets have no locales/#{locale}.json" if catalog_chain.empty?
        Internal.warn_once("no translation of #{key}#{form} in #{locale}#{cause}")
      end
    end
  end
end
