//! Turns a text into a vector, such that texts of similar meaning point the same way.
//!
//! The model lives on a thread of its own and takes one text at a time. So it never has more than
//! one core, and a text's vector does not depend on what else was in a batch.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use rten::{Model, RunOptions, ThreadPool, Value};
use rten_text::Tokenizer;
use rten_text::normalizers::{Bert, BertOptions, Normalizer};
use rten_text::tokenizer::EncodeOptions;

use super::cache::Cache;

const MOST_TOKENS: usize = 128;

pub struct Embedder {
    requests: Sender<(String, Sender<Arc<[f32]>>)>,
    vectors: Arc<Cache<f32>>,
}

impl Embedder {
    pub fn start(tokenizer: Vec<u8>, weights: Vec<u8>) -> Result<Self, String> {
        let (requests, inbox) = channel::<(String, Sender<_>)>();
        let (report, started) = channel();
        let vectors: Arc<Cache<f32>> = Arc::new(Cache::new());
        let cache = vectors.clone();
        std::thread::spawn(move || {
            let network = Network::load(&tokenizer, weights).map_err(|why| why.to_string());
            drop(tokenizer);
            let _ = report.send(network.as_ref().map(drop).map_err(String::clone));
            let Ok(network) = network else { return };
            for (text, reply) in inbox {
                // Several may have asked for the same text, so the cache is checked again here.
                let _ = reply.send(cache.get_or_compute(&text, || {
                    network.embed(&text).unwrap_or_else(|why| {
                        tracing::warn!("the language model cannot read {text:?}: {why}");
                        Arc::default()
                    })
                }));
            }
        });
        started.recv().map_err(|_| "it crashed as it was loaded".to_owned())??;
        Ok(Self { requests, vectors })
    }

    /// A vector of length 1, or, if the model fails, an empty one that is similar to nothing.
    pub fn embed(&self, text: &str) -> Arc<[f32]> {
        self.vectors.get(text).unwrap_or_else(|| {
            let (reply, answer) = channel();
            let _ = self.requests.send((text.into(), reply));
            answer.recv().unwrap_or_default()
        })
    }
}

struct Network {
    normalizer: Bert,
    tokenizer: Tokenizer,
    model: Model,
    one_core: Arc<ThreadPool>,
}

impl Network {
    fn load(tokenizer: &[u8], weights: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        // With a normalizer of its own, rten-text 0.27 panics on a short text that has a word in
        // several pieces, as it maps them back to the source. So the text is normalized first.
        let mut tokenizer: serde_json::Value = serde_json::from_slice(tokenizer)?;
        tokenizer["normalizer"].take();
        let network = Self {
            normalizer: Bert::new(BertOptions { lowercase: true, strip_accents: true }),
            tokenizer: Tokenizer::from_json(&tokenizer.to_string())?,
            model: rten::ModelOptions::with_all_ops().prepack_weights(true).load(weights)?,
            one_core: Arc::new(ThreadPool::with_num_threads(1)),
        };
        // A trial run catches a model that loads but cannot run.
        network.embed("a trial").map(|_| network)
    }

    /// The mean of the tokens' vectors, as the model was trained.
    fn embed(&self, text: &str) -> Result<Arc<[f32]>, Box<dyn Error>> {
        let limit = EncodeOptions { max_chunk_len: Some(MOST_TOKENS), overlap: 0 };
        let (text, _) = self.normalizer.normalize(text)?;
        let encoded = self.tokenizer.encode(&text, Some(limit))?;
        let ids: Vec<i32> = encoded.token_ids().iter().map(|&id| id as i32).collect();
        let (count, mut inputs) = (ids.len(), Vec::new());
        for (name, row) in [
            ("input_ids", ids),
            ("attention_mask", vec![1; count]),
            ("token_type_ids", vec![0; count]),
        ] {
            inputs.push((self.model.node_id(name)?, Value::from_shape([1, count], row)?.into()));
        }
        let options = RunOptions::default().with_thread_pool(Some(self.one_core.clone()));
        let output = self.model.node_id("last_hidden_state")?;
        let [tokens] = self.model.run_n(inputs, [output], Some(options))?;
        let ([_, _, width], tokens) = tokens.into_shape_vec::<f32, 3>()?;
        let sum: Vec<f32> =
            (0..width).map(|i| tokens.iter().skip(i).step_by(width).sum()).collect();
        let length = sum.iter().map(|part| part * part).sum::<f32>().sqrt();
        Ok(sum.iter().map(|part| part / length).collect())
    }
}
