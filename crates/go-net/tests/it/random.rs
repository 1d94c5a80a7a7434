//! Small networks with random weights, of every version and with every kind of block.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

/// No multiple of a vector's lanes, so that padding is tested.
const TRUNK: usize = 24;
const INNER: usize = 20;

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The file before compression.
pub(crate) fn model(version: usize, binary: bool) -> Vec<u8> {
    let mut file = File {
        bytes: Vec::new(),
        version,
        binary,
        state: version as u32,
        names: 0,
    };
    file.words(&format!("random-v{version} {version} 22 19"));
    file.since(13, "20 20 20 20 40 0.25 150");
    file.since(15, &format!("0 {} 0 0 0 0 0 0", version % 2));
    file.trunk();
    file.policy();
    file.value();
    file.bytes
}

struct File {
    bytes: Vec<u8>,
    version: usize,
    binary: bool,
    state: u32,
    names: usize,
}

impl File {
    fn words(&mut self, words: &str) {
        writeln!(self.bytes, "{}", words.replace(' ', "\n")).unwrap();
    }

    fn since(&mut self, version: usize, words: &str) {
        if self.version >= version {
            self.words(words);
        }
    }

    fn layer(&mut self, words: &str) {
        self.names += 1;
        self.words(format!("layer{} {words}", self.names).trim());
    }

    fn floats(&mut self, count: usize, mean: f32, spread: f32) {
        self.bytes
            .extend(if self.binary { &b"@BIN@"[..] } else { b"" });
        for _ in 0..count {
            self.state = self
                .state
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            let value = mean + spread * ((self.state >> 16) as f32 / 32768.0 - 1.0);
            match self.binary {
                true => self.bytes.extend(value.to_le_bytes()),
                false => write!(self.bytes, "{value} ").unwrap(),
            }
        }
        self.bytes.push(b'\n');
    }

    fn convolution(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.layer(&format!("{side} {side} {inputs} {outputs} 1 1"));
        self.floats(
            side * side * inputs * outputs,
            0.0,
            2.0 / side as f32 / (inputs as f32).sqrt(),
        );
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.layer(&format!("{inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 2.0 / (inputs as f32).sqrt());
    }

    fn vector(&mut self, channels: usize, more: &str, mean: f32) {
        self.layer(&format!("{channels} {more}"));
        self.floats(channels, mean, 0.3);
    }

    fn activation(&mut self) {
        self.layer("");
        let kinds = if self.version >= 17 { 3 } else { 2 };
        self.since(
            11,
            ["ACTIVATION_RELU", "ACTIVATION_MISH", "ACTIVATION_SILU"][self.names % kinds],
        );
    }

    fn norm(&mut self, channels: usize) {
        self.vector(channels, "0.001 1 1", 0.0);
        [1.0, 1.0, 0.0]
            .into_iter()
            .for_each(|mean| self.floats(channels, mean, 0.3));
        self.activation();
    }

    fn step(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.norm(inputs);
        self.convolution(side, inputs, outputs);
    }

    fn block(&mut self, kind: &str, words: &str) {
        self.words(kind);
        self.layer(words);
    }

    fn convolutional(&mut self, channels: usize) {
        self.block("ordinary_block", "");
        self.step(3, channels, INNER);
        self.step(3, INNER, channels);
        self.block("gpool_block", "");
        self.step(3, channels, 12);
        self.convolution(3, channels, 8);
        self.norm(8);
        self.matrix(24, 12);
        self.step(3, 12, channels);
    }

    fn transformer(&mut self) {
        for rotation in ["0 0", "1 0", "1 1"] {
            self.block(
                "transformer_attention_block",
                &format!("4 2 40 6 {rotation}"),
            );
            self.vector(TRUNK, "0.000001", 1.0);
            [160, 80, 12]
                .into_iter()
                .for_each(|outputs| self.matrix(TRUNK, outputs));
            self.matrix(24, TRUNK);
            if rotation == "1 0" {
                self.layer("100");
            } else if rotation == "1 1" {
                self.layer("2 20 2");
                self.floats(80, 0.0, 1.0);
            }
        }
        self.block("transformer_ffn_block", &format!("{TRUNK} 40 1"));
        self.vector(TRUNK, "0.000001", 1.0);
        self.matrix(TRUNK, 40);
        self.matrix(TRUNK, 40);
        self.matrix(40, TRUNK);
    }

    fn trunk(&mut self) {
        let (nested, modern) = (self.version >= 11, self.version >= 15);
        let blocks = 2 + usize::from(nested) + 4 * usize::from(modern);
        self.layer(&format!("{blocks} {TRUNK} {INNER} 12 8 8"));
        self.since(15, &format!("{} 0 0 0 0 0", usize::from(self.version > 15)));
        self.convolution(if nested { 3 } else { 5 }, 22, TRUNK);
        self.matrix(19, TRUNK);
        self.convolutional(TRUNK);
        if nested {
            self.block("nested_bottleneck_block", "2");
            self.step(1, TRUNK, INNER);
            self.convolutional(INNER);
            self.step(1, INNER, TRUNK);
        }
        if modern {
            self.transformer();
        }
        if self.version > 15 {
            self.vector(TRUNK, &format!("0.000001 {} 0", self.version % 2), 1.0);
            self.floats(TRUNK, 0.0, 0.3);
            self.activation();
        } else {
            self.norm(TRUNK);
        }
    }

    fn policy(&mut self) {
        let policies = if self.version == 16 {
            4
        } else {
            1 + usize::from(self.version >= 12)
        };
        self.layer("");
        self.since(17, "2 0 0 0");
        self.convolution(1, TRUNK, 10);
        self.convolution(1, TRUNK, 6);
        self.norm(6);
        self.matrix(18, 10);
        self.step(1, 10, policies);
        if self.version < 15 {
            return self.matrix(18, policies);
        }
        self.matrix(18, 10);
        self.vector(10, "", 0.0);
        self.activation();
        self.matrix(10, policies);
    }

    fn value(&mut self) {
        self.layer("");
        self.since(17, "0 0 0");
        self.convolution(1, TRUNK, 10);
        self.norm(10);
        self.matrix(30, 18);
        self.vector(18, "", 0.0);
        self.activation();
        for outputs in [3, if self.version >= 9 { 6 } else { 4 }] {
            self.matrix(18, outputs);
            self.vector(outputs, "", 0.0);
        }
        self.convolution(1, 10, 1);
    }
}
