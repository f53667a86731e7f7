//! Vocabularies of made-up place names, and prompts that each name one of them.

use std::collections::HashSet;

/// A small seeded generator, so that every run times the same work.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, items: &[&'a str]) -> &'a str {
        items[self.below(items.len())]
    }
}

pub struct Language {
    pub name: &'static str,
    /// One a line.
    pub sentences: &'static str,
    /// A sentence that asks for the place `{}`.
    pub request: &'static str,
    pub syllables: &'static str,
    /// First words of names, some of which are ordinary words of the prose.
    pub prefixes: &'static str,
    pub space: &'static str,
}

pub const ENGLISH: Language = Language {
    name: "English",
    sentences: include_str!("english.txt"),
    request: "Put it in {}.",
    syllables: "a al an ar at be ber bur ca can com con da de den do el en er es for ford go ham in is \
                it la land le li lo ma me mon mo na ne no on or pa per pro ra re ri ro rul san se so \
                stad ta te ter the ti to ton un ver wa we wick",
    prefixes: "New San Port North South East West Lake Fort Saint Mount Little Great Old",
    space: " ",
};

pub const FRENCH: Language = Language {
    name: "French",
    sentences: include_str!("french.txt"),
    request: "Mettez-le à {}.",
    syllables: "ar au bé beau bour ca châ cler cour di é fon gi gnan la lè li lon ma mé mont nan \
                né or pé pi quen ré ri roche sau sé teau tour va vè ville vi zé",
    prefixes: "Saint Sainte Le La Les Pont Mont Val",
    space: " ",
};

pub const RUSSIAN: Language = Language {
    name: "Russian",
    sentences: include_str!("russian.txt"),
    request: "Разместите его в регионе {}.",
    syllables: "ар бе бор ва вол го град да дон же за ин ка кра ли ло ма мир не но ов пе по ра ре \
                са ск сло та тов ур фа хо це ча шу яр",
    prefixes: "Новый Старый Верхний Нижний Большой Красный",
    space: " ",
};

pub const CHINESE: Language = Language {
    name: "Chinese",
    sentences: include_str!("chinese.txt"),
    request: "请把它部署到{}。",
    syllables: "安 北 昌 城 川 大 德 东 丰 福 广 海 河 湖 华 江 金 京 康 兰 林 龙 南 宁 平 青 清 \
                泉 山 上 台 天 通 西 新 兴 阳 永 源 州",
    prefixes: "东 西 南 北",
    space: "",
};

/// A prompt, and the index of the one name in it.
pub struct Prompt {
    pub text: String,
    pub name: usize,
}

impl Language {
    /// Distinct names, a quarter of them of two words. None is a word of the prose, but many
    /// start like one.
    pub fn names(&self, count: usize, random: &mut Random) -> Vec<String> {
        let syllables: Vec<&str> = self.syllables.split_whitespace().collect();
        let prefixes: Vec<&str> = self.prefixes.split(' ').collect();
        let prose = unaccented(&(self.request.to_owned() + self.sentences));
        let mut seen: HashSet<String> =
            prose.split(|c: char| !c.is_alphabetic()).map(str::to_owned).collect();
        let mut names = Vec::new();
        while names.len() < count {
            let length = 3 + random.below(2);
            let word: String = (0..length).map(|_| random.pick(&syllables)).collect();
            let plain = unaccented(&word);
            let is_inside_prose = self.space.is_empty() && prose.contains(&plain);
            if !is_inside_prose && seen.insert(plain) {
                let mut letters = word.chars();
                let word: String = letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect();
                names.push(match random.below(4) {
                    0 => [random.pick(&prefixes), &word].join(self.space),
                    _ => word,
                });
            }
        }
        names
    }

    /// A sentence that asks for `name`, which one writer in four types in lower case.
    pub fn request(&self, name: &str, random: &mut Random) -> String {
        let name = if random.below(4) == 0 { name.to_lowercase() } else { name.to_owned() };
        self.request.replace("{}", &name)
    }

    /// Writes prompts: an opening, and then random sentences, cut to a size at the end of a word.
    pub fn writer(&self) -> impl Fn(&str, usize, &mut Random) -> String {
        let lines = self.sentences.trim_start_matches('\u{feff}').lines().map(str::trim);
        let sentences: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        move |opening, bytes, random| {
            let mut text = opening.to_owned();
            while text.len() < bytes {
                text.extend([self.space, random.pick(&sentences)]);
            }
            let cut = &text[..text.floor_char_boundary(bytes)];
            text.truncate(cut.rfind(' ').unwrap_or(cut.len()).max(opening.len()));
            text
        }
    }

    /// Enough prompts of about `bytes` that a branch predictor cannot learn them.
    pub fn prompts(&self, names: &[String], bytes: usize, random: &mut Random) -> Vec<Prompt> {
        let write = self.writer();
        (0..((2 << 20) / bytes).min(4096))
            .map(|_| {
                let name = random.below(names.len());
                let request = self.request(&names[name], random);
                Prompt { text: write(&request, bytes, random), name }
            })
            .collect()
    }
}

fn unaccented(text: &str) -> String {
    text.to_lowercase().replace(['é', 'è'], "e").replace('â', "a").replace('ё', "е")
}
