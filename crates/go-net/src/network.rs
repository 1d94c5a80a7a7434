//! A whole network, from its file to an evaluation.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use go_board::{Size, Symmetry};
use go_eval::{Evaluation, Evaluator, ModelId, Position};

use crate::inputs;
use crate::lanes::{Lanes, Task};
use crate::layers::{PolicyHead, Trunk, ValueHead};
use crate::raw::Units;
use crate::reader::Reader;
use crate::{Inputs, Instructions, LoadError, Logits, Raw};

const MOST_BYTES: u64 = 1 << 30;
/// How far a search's priors lean to the policy that favours moves with an upside.
const OPTIMISM: f32 = 0.8;
/// Multiplications in a microsecond, on one core with AVX2.
const SPEED: u64 = 75_000;

/// A network in KataGo's format, model versions 8 to 17.
pub struct Network {
    id: ModelId,
    name: String,
    weights: usize,
    cautious: bool,
    units: Units,
    trunk: Trunk,
    policy: PolicyHead,
    value: ValueHead,
}

impl Network {
    /// The network that comes with this crate.
    pub fn builtin() -> Arc<Network> {
        static BUILTIN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../tables/builtin.bin.gz"));
            Arc::new(network.expect("the built-in weights are tested"))
        });
        Arc::clone(&BUILTIN)
    }

    /// Loads a `.bin.gz` or `.txt.gz` file. Those who open the same weights share one copy,
    /// and the latest stays loaded even when nobody holds it.
    pub fn open(path: &Path) -> Result<Arc<Network>, LoadError> {
        type Open = (Vec<Weak<Network>>, Option<Arc<Network>>);
        static OPEN: Mutex<Open> = Mutex::new((Vec::new(), None));
        let facts = path.metadata()?;
        if !facts.is_file() {
            return Err(LoadError::NotAFile);
        }
        if facts.len() > MOST_BYTES {
            return Err(LoadError::TooLarge("the limit is 1 GiB".to_owned()));
        }
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let file = std::fs::read(path)?;
        let id = ModelId::of(&file);
        let same = open
            .0
            .iter()
            .filter_map(Weak::upgrade)
            .find(|it| it.id == id);
        let network = same.map_or_else(|| Network::read(id, &file).map(Arc::new), Ok)?;
        open.0
            .retain(|it| it.upgrade().is_some_and(|it| it.id != id));
        open.0.push(Arc::downgrade(&network));
        open.1 = Some(Arc::clone(&network));
        Ok(network)
    }

    /// Loads the contents of such a file.
    pub fn from_bytes(file: &[u8]) -> Result<Network, LoadError> {
        Network::read(ModelId::of(file), file)
    }

    fn read(id: ModelId, file: &[u8]) -> Result<Network, LoadError> {
        let reader = &mut Reader::new(file)?;
        let name = reader.word()?.escape_debug().to_string();
        reader.version = reader.number()?;
        if !(8..=17).contains(&reader.version) {
            let found = format!("model version {}, outside 8 to 17", reader.version);
            return Err(LoadError::Unsupported(found));
        }
        reader.expect(Inputs::PLANES)?;
        reader.expect(Inputs::GLOBALS)?;
        let units = Units::read(reader)?;
        let mut cautious = false;
        if reader.version >= 15 {
            if reader.flag()? {
                return Err(LoadError::Unsupported(
                    "inputs for a human's rank".to_owned(),
                ));
            }
            cautious = reader.flag()?;
            reader.reserved(6)?;
        }
        let trunk = Trunk::read(reader)?;
        let policy = PolicyHead::read(reader, trunk.channels)?;
        let value = ValueHead::read(reader, trunk.channels)?;
        reader.finish()?;
        Ok(Network {
            id,
            name,
            weights: reader.weights,
            cautious,
            units,
            trunk,
            policy,
            value,
        })
    }

    /// The name in the file, with any control characters escaped.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of weights.
    pub fn weights(&self) -> usize {
        self.weights
    }

    /// What it sees of the position, turned or mirrored.
    pub fn inputs(&self, position: &Position, symmetry: Symmetry) -> Inputs {
        Inputs::new(position, symmetry, self.cautious)
    }

    /// Runs the layers.
    pub fn logits(&self, inputs: &Inputs, instructions: Instructions) -> Logits {
        instructions.run((self, inputs))
    }

    /// All that it says when it sees the position under this symmetry; the answer is turned
    /// back. `optimism` goes from 0 for the plain policy to 1 for the optimistic one.
    pub fn raw(&self, position: &Position, symmetry: Symmetry, optimism: f32) -> Raw {
        let inputs = self.inputs(position, symmetry);
        let logits = self.logits(&inputs, Instructions::best());
        self.units.raw(position, &inputs, &logits, optimism)
    }
}

impl Task for (&Network, &Inputs) {
    type Output = Logits;

    fn on<L: Lanes>(self, lanes: L) -> Logits {
        let (network, inputs) = self;
        let (lines, trunk) = (inputs.size().lines(), network.trunk.apply(lanes, inputs));
        let policy = network.policy.apply(lanes, lines, &trunk);
        let (result, score, ownership) = network.value.apply(lanes, lines, &trunk);
        Logits {
            policy,
            result,
            score,
            ownership,
        }
    }
}

impl Evaluator for Network {
    fn id(&self) -> ModelId {
        self.id
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        // A search that sees many orientations averages their errors away.
        let symmetry = Symmetry::ALL[(position.key() % 8) as usize];
        let (_, unseen) = inputs::komi(position);
        self.raw(position, symmetry, OPTIMISM)
            .evaluation(position, unseen)
    }

    fn cost(&self, size: Size) -> u64 {
        self.trunk.work(size.lines()) / SPEED + size.area() as u64 / 4 + 20
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({}, {})", self.name, self.id)
    }
}
