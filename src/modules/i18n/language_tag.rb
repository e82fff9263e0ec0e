module GMR
  module Internal
    # Tags such as "pt-BR" and "zh-Hant-TW": a language, and then a script and a region.
    module LanguageTag
      RIGHT_TO_LEFT_LANGUAGES = %w[ar arc ars ckb dv fa he iw ks lrc mzn nqo prs ps sd syr ug ur yi].freeze
      RIGHT_TO_LEFT_SCRIPTS = %w[Adlm Arab Hebr Nkoo Rohg Syrc Thaa].freeze
      # Systems name Chinese by its region, and translations by its script.
      TRADITIONAL_CHINESE_REGIONS = %w[HK MO TW].freeze

      class << self
        # The one spelling of a tag, or nil if the name is not one. "pt_br" gives "pt-BR".
        def spelling(name)
          return unless name.match?(/\A[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8}){0,6}\z/)

          language, *rest = name.tr("_", "-").split("-")
          [language.downcase, *rest.map { |part| spell_subtag(part) }].join("-")
        end

        # The tag and those that stand in for it, nearest first.
        def fallbacks(tag)
          parts = tag.split("-")
          tags = parts.size.downto(1).map { |size| parts.first(size).join("-") }
          return tags unless parts[0] == "zh" && parts.size < 3 && parts[1]&.size != 4

          script = TRADITIONAL_CHINESE_REGIONS.include?(parts[1]) ? "zh-Hant" : "zh-Hans"
          parts.size == 1 ? [tag, script] : [tag, script, "zh"]
        end

        def language(tag)
          tag.split("-").first
        end

        def right_to_left?(tag)
          language, second = tag.split("-")
          second&.size == 4 ? RIGHT_TO_LEFT_SCRIPTS.include?(second) : RIGHT_TO_LEFT_LANGUAGES.include?(language)
        end

        private

        def spell_subtag(part)
          { 2 => part.upcase, 4 => part.capitalize }.fetch(part.size, part.downcase)
        end
      end
    end
  end
end
