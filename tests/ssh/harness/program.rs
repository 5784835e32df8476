//! A client of `ssh HOST json`.

use serde_json::{Value, json};

use super::Client;

pub struct Program {
    pub client: Client,
    pub hello: Value,
    /// Every line that has been read.
    pub heard: Vec<Value>,
}

impl Program {
    pub fn greeted(client: Client) -> Self {
        let mut program = Self { client, hello: Value::Null, heard: Vec::new() };
        program.hello = program.line().unwrap();
        assert_eq!(program.hello["type"], "hello", "{}", program.hello);
        program
    }

    pub fn send(&mut self, words: &str) -> &mut Self {
        self.client.send(format!("{}\n", json!({ "do": words })));
        self
    }

    pub fn answer(&mut self, prompt: &Value, words: &str) -> &mut Self {
        self.client.send(format!("{}\n", json!({ "do": words, "prompt": prompt["id"] })));
        self
    }

    /// `None` once the session has closed.
    #[track_caller]
    pub fn line(&mut self) -> Option<Value> {
        let line: Value = serde_json::from_str(&self.client.line()?).unwrap();
        self.heard.push(line.clone());
        Some(line)
    }

    /// Reads on to the first line that is `wanted`. An error on the way fails the test.
    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let line = self.line().expect("the session closed");
            if wanted(&line) {
                return line;
            }
            assert_ne!(line["type"], "error", "{line}");
        }
    }

    /// The next line of this type.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.until(|line| line["type"] == kind)
    }

    /// The next line whose text holds this.
    #[track_caller]
    pub fn told(&mut self, text: &str) -> Value {
        self.until(|line| line["text"].as_str().is_some_and(|told| told.contains(text)))
    }

    /// Sends words that must be refused, and returns the reason.
    #[track_caller]
    pub fn refused(&mut self, words: &str) -> String {
        self.send(words).expect("error")["text"].as_str().unwrap().into()
    }

    /// Sends words that must be refused, and returns the refusal's kind.
    #[track_caller]
    pub fn refused_as(&mut self, words: &str) -> Value {
        self.send(words).expect("error")["kind"].clone()
    }

    /// Reads all that the tavern has had to say so far.
    #[track_caller]
    pub fn catch_up(&mut self) -> &mut Self {
        self.send("who").until(|line| line["data"]["travelers"].is_array());
        self
    }

    /// The last line of this type that has been read, or null.
    pub fn last(&self, kind: &str) -> Value {
        self.heard.iter().rfind(|line| line["type"] == kind).cloned().unwrap_or_default()
    }

    /// Opens a table, and returns its code.
    #[track_caller]
    pub fn host(&mut self, words: &str) -> String {
        self.send(&format!("host {words}")).expect("table")["code"].as_str().unwrap().into()
    }

    /// The next prompt, or the result.
    #[track_caller]
    pub fn turn(&mut self) -> Value {
        self.until(|line| line["type"] == "prompt" || line["type"] == "result")
    }

    /// Answers each prompt with its last move, and returns the result. In Swindlestones that is a
    /// call, and in Pig a hold.
    #[track_caller]
    pub fn play_out(&mut self) -> Value {
        loop {
            let line = self.turn();
            match line["moves"].as_array().and_then(|moves| moves.last()) {
                Some(words) => self.answer(&line, words.as_str().unwrap()),
                None => return line,
            };
        }
    }

    /// [`Program::play_out`] for several people at one table.
    pub fn play_out_together<const N: usize>(people: [&mut Self; N]) -> [Value; N] {
        std::thread::scope(|scope| {
            people.map(|person| scope.spawn(|| person.play_out())).map(|it| it.join().unwrap())
        })
    }

    /// The `data` of every event heard so far.
    pub fn events(&self) -> Vec<&Value> {
        self.heard.iter().filter(|line| line["type"] == "event").map(|line| &line["data"]).collect()
    }
}
