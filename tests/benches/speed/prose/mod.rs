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
    sentences: &'static str,
    /// Sentences that ask for the place `{}`.
    requests: &'static [&'static str],
    syllables: &'static str,
    /// First words of names, some of which are ordinary words of the prose.
    prefixes: &'static str,
    space: &'static str,
}

pub const ENGLISH: Language = Language {
    name: "English",
    sentences: include_str!("english.txt"),
    requests: &["Please deploy it to {}.", "Put the cluster in {}.", "We want it hosted in {}."],
    syllables: "al an ar bar bel ber bra bur ca car chi co da del den dor el fa fer ford ga gor ha \
                ham hol is ja ka kin la lan le lin lo ma mar mi mon na nor o pa per po ra ren ri ro \
                sa sel shi sta ta ter to ton tra u va ven vil wa wick win ya zu",
    prefixes: "New San Port North South East West Lake Fort Saint Mount Little Great Old",
    space: " ",
};

pub const FRENCH: Language = Language {
    name: "French",
    sentences: include_str!("french.txt"),
    requests: &["Déployez le cluster à {}.", "Merci de créer la base à {}."],
    syllables: "ar au bé beau bour ca châ cler cour di é fon gi gnan la lè li lon ma mé mont nan \
                né or pé pi quen ré ri roche sau sé teau tour va vè ville vi zé",
    prefixes: "Saint Sainte Le La Les Pont Mont Val",
    space: " ",
};

pub const RUSSIAN: Language = Language {
    name: "Russian",
    sentences: include_str!("russian.txt"),
    requests: &["Разверните кластер в регионе {}.", "Создайте базу в регионе {}."],
    syllables: "ар бе бор ва вол го град да дон же за ин ка кра ли ло ма мир не но ов пе по ра ре \
                са ск сло та тов ур фа хо це ча шу яр",
    prefixes: "Новый Старый Верхний Нижний Большой Красный",
    space: " ",
};

pub const CHINESE: Language = Language {
    name: "Chinese",
    sentences: include_str!("chinese.txt"),
    requests: &["请把集群部署到{}。", "请在{}创建数据库。"],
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
    /// Distinct names, a quarter of them of two words. None occurs in the prose.
    pub fn names(&self, count: usize, random: &mut Random) -> Vec<String> {
        let syllables: Vec<&str> = self.syllables.split_whitespace().collect();
        let prefixes: Vec<&str> = self.prefixes.split(' ').collect();
        let prose = unaccented(&(self.requests.concat() + self.sentences));
        let mut seen = HashSet::new();
        let mut names = Vec::new();
        while names.len() < count {
            let length = 3 + random.below(2);
            let word: String = (0..length).map(|_| random.pick(&syllables)).collect();
            let plain = unaccented(&word);
            if !prose.contains(&plain) && seen.insert(plain) {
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
        random.pick(self.requests).replace("{}", &name)
    }

    /// `requests` at random places among random sentences, cut to `bytes` at the end of a word.
    pub fn prose_around(&self, requests: &[String], bytes: usize, random: &mut Random) -> String {
        let sentences: Vec<&str> = self.sentences.lines().collect();
        let room =
            bytes.saturating_sub(requests.iter().map(|it| it.len() + self.space.len()).sum());
        let (mut parts, mut length) = (Vec::new(), 0);
        while length < room {
            let mut sentence = random.pick(&sentences);
            let left = room - length;
            length += sentence.len() + self.space.len();
            if sentence.len() > left {
                sentence = &sentence[..sentence.floor_char_boundary(left)];
                sentence = sentence.rsplit_once(' ').map_or(sentence, |(words, _)| words);
            }
            parts.push(sentence);
        }
        for request in requests {
            parts.insert(random.below(parts.len().max(1)), request);
        }
        parts.join(self.space)
    }

    /// Enough prompts of about `bytes` that a branch predictor cannot learn them.
    pub fn prompts(&self, names: &[String], bytes: usize, random: &mut Random) -> Vec<Prompt> {
        (0..((512 << 10) / bytes).clamp(8, 2048))
            .map(|_| {
                let name = random.below(names.len());
                let request = self.request(&names[name], random);
                Prompt { text: self.prose_around(&[request], bytes, random), name }
            })
            .collect()
    }
}

fn unaccented(text: &str) -> String {
    text.to_lowercase().replace(['é', 'è'], "e").replace('â', "a").replace('ё', "е")
}
