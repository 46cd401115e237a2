//! Plays a scenario's steps in order.

mod commands;
mod narrow;
pub mod references;
pub mod request;
mod watch;

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use http::header::{RETRY_AFTER, WARNING};
use serde_json::{Map, Value, json};

use self::references::References;
use self::watch::Watch;
use crate::client::{Client, Endpoint, Reply};
use crate::field_path::FieldPath;
use crate::mask::{self, Masks};
use crate::protobuf;
use crate::recording::Recording;
use crate::scenario::{Action, Count, Scenario, Step, Until};
use crate::shell::{Job, Shell};
use crate::webhook::Webhook;

const RETRIES: usize = 400;
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// A server to play on.
pub struct Server<'a> {
    /// Where it listens.
    pub endpoint: &'a Endpoint,
    /// The folder of kubectl and the like, for a scenario that runs them.
    pub programs: Option<&'a Path>,
    /// Makes it forget every revision before the current one, for a scenario that needs that.
    pub compact: Option<&'a mut dyn FnMut() -> Result<()>>,
}

/// Plays a scenario on a server that nothing else has used, and returns the masked answers.
///
/// A step that cannot be played has an `error` for its answer, and the later steps still run.
pub fn play(scenario: &Scenario, server: Server) -> Result<Recording> {
    let Server { endpoint, programs, compact } = server;
    let mut player = Player {
        client: Client::new(endpoint)?,
        compact,
        shell: programs.map(|programs| commands::shell(scenario, endpoint, programs)).transpose()?,
        webhook: (!scenario.webhook.is_empty()).then(|| Webhook::start(&scenario.webhook)).transpose()?,
        references: References::default(),
        streams: HashMap::new(),
        masks: Masks::new(&scenario.source, &endpoint.url).keeping_managers(scenario.managed_fields),
    };
    if let Some(webhook) = &player.webhook {
        player.references.set("webhook", webhook.address.clone());
    }
    player.create_namespace(scenario)?;
    let answers = scenario.steps.iter().zip(1..).map(|(step, number)| {
        let mut answer = player.play(step, number).unwrap_or_else(|error| json!({"error": format!("{error:#}")}));
        answer["step"] = step.title.as_str().into();
        answer
    });
    Ok(Recording::new(scenario, answers.collect()))
}

/// What a step opens for later steps to read.
enum Stream {
    Events(Watch),
    Lines(Job),
}

impl Stream {
    /// Waits for some items. If the stream ends first, there are fewer.
    fn read(&mut self, count: Count) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while !matches!(count, Count::Exactly(count) if count == items.len()) {
            let item = match self {
                Self::Events(watch) => watch.next(),
                Self::Lines(job) => job.next_line().map(|line| line.as_deref().map(commands::line)),
            };
            let Some(item) = item.with_context(|| format!("after {} items", items.len()))? else { break };
            items.push(item);
        }
        Ok(items)
    }
}

struct Player<'a> {
    client: Client,
    compact: Option<&'a mut dyn FnMut() -> Result<()>>,
    references: References,
    streams: HashMap<String, Stream>,
    shell: Option<Shell>,
    webhook: Option<Webhook>,
    masks: Masks,
}

impl Player<'_> {
    fn create_namespace(&mut self, scenario: &Scenario) -> Result<()> {
        let name = scenario.namespace();
        self.client.call("POST", "/api/v1/namespaces", Some(&json!({"metadata": {"name": name}})))?;
        self.references.set("ns", name.into());
        if scenario.controllers {
            for object in ["serviceaccounts/default", "configmaps/kube-root-ca.crt"] {
                self.wait(object, &Until::Matches(Map::new()))?;
            }
        }
        if scenario.nodes > 0 {
            crate::images::script(&self.client, &scenario.namespace())?;
        }
        Ok(())
    }

    fn play(&mut self, step: &Step, number: usize) -> Result<Value> {
        self.references.set("step", number.into());
        if let Some(sent) = request::document(step, &self.references)? {
            self.masks.note_request(sent);
        }
        let mut answer = self.act(step)?;
        for (path, expected) in &step.equals {
            let found = FieldPath::from(path.as_str()).get(&answer["body"]);
            answer["equals"][path] = (found == Some(&self.references.value(expected)?)).into();
        }
        if let Some(name) = &step.name {
            self.references.set(name, answer["body"].clone());
        }

        if step.target.starts_with("/openapi") {
            mask::drop_descriptions(&mut answer["body"]);
        }
        self.masks.blank(&mut answer["body"]);
        narrow::select(step, &mut answer["body"])?;
        self.masks.replace(&mut answer, &step.name.clone().unwrap_or_else(|| number.to_string()));
        narrow::sort(step, &mut answer);
        Ok(answer)
    }

    fn act(&mut self, step: &Step) -> Result<Value> {
        match &step.action {
            Action::Request(method) => self.ask(method, step),
            Action::Watch => {
                let path = request::path(&step.target, &self.references)?;
                let separator = if path.contains('?') { '&' } else { '?' };
                let reply = self.send("GET", &format!("{path}{separator}watch=true"), step)?;
                if !reply.status.is_success() {
                    return read_whole(reply);
                }
                let head = head(&reply)?;
                self.open(Stream::Events(Watch::new(reply)), step, head)
            }
            Action::Run => Ok(commands::answer(self.start(step)?.finish()?)),
            Action::Start => self.open(Stream::Lines(self.start(step)?), step, json!({})),
            Action::Compact => {
                self.compact.as_mut().context("this server cannot be told to compact")?()?;
                Ok(json!({}))
            }
            Action::Next if let ("webhook", Some(webhook)) = (step.target.as_str(), &self.webhook) => {
                Ok(json!({"body": webhook.calls()}))
            }
            Action::Next => {
                // A stream that fails is not put back, so that later steps do not wait for it again.
                let (name, mut stream) =
                    self.streams.remove_entry(&step.target).context("nothing open has that name")?;
                let items = stream.read(step.count.unwrap_or(Count::Exactly(1)))?;
                self.streams.insert(name, stream);
                Ok(json!({"body": items}))
            }
            Action::Wait => {
                Ok(json!({"body": self.wait(&step.target, step.until.as_ref().context("wait needs until")?)?}))
            }
        }
    }

    /// Sends a request, again and again if the step waits for an answer. The real server gives no other sign that
    /// a policy, a webhook or a changed definition has taken effect.
    fn ask(&self, method: &str, step: &Step) -> Result<Value> {
        let path = request::path(&step.target, &self.references)?;
        let mut answer = read_whole(self.send(method, &path, step)?)?;
        for _ in 0..RETRIES {
            if step.until.as_ref().map_or(Ok(true), |until| self.satisfies(&answer["body"], until))? {
                return Ok(answer);
            }
            std::thread::sleep(RETRY_PAUSE);
            answer = read_whole(self.send(method, &path, step)?)?;
        }
        bail!("the answer is still {answer}")
    }

    /// Reads as much as the step asks for, and keeps the stream under the step's name.
    fn open(&mut self, mut stream: Stream, step: &Step, mut answer: Value) -> Result<Value> {
        if let Some(count) = step.count {
            answer["body"] = stream.read(count)?.into();
        }
        self.streams.extend(step.name.clone().map(|name| (name, stream)));
        Ok(answer)
    }

    fn start(&self, step: &Step) -> Result<Job> {
        let shell = self.shell.as_ref().context("a scenario that runs commands belongs in tests/interop")?;
        let input = request::body(step, "json", &self.references)?.unwrap_or_default();
        shell.start(&self.references.text(&step.target)?, &input)
    }

    fn send(&self, method: &str, path: &str, step: &Step) -> Result<Reply> {
        self.client.send(request::build(method, path, step, &self.references, &self.client.endpoint().token)?)
    }

    /// Lists one object and watches it from there. Returns it once it matches, or null once it is gone.
    fn wait(&self, target: &str, until: &Until) -> Result<Value> {
        let path = request::path(target, &self.references)?;
        if matches!(until, Until::Matches(wanted) if wanted.keys().any(|path| path.starts_with("items"))) {
            return self.wait_for_list(&path, until);
        }
        let (collection, name) = path.rsplit_once('/').context("wait needs the path of an object")?;
        let selected =
            if path.contains('?') { path.clone() } else { format!("{collection}?fieldSelector=metadata.name={name}") };
        let list: Value = serde_json::from_slice(&self.client.get(&selected)?)?;
        let revision = list["metadata"]["resourceVersion"].as_str().context("the list has no resourceVersion")?;
        let changes = format!("{selected}&watch=true&resourceVersion={revision}");
        let mut watch = Watch::new(self.send("GET", &changes, &Step::default())?);
        let mut object = list["items"][0].clone();
        while !self.satisfies(&object, until)? {
            let mut event =
                watch.next().with_context(|| format!("the object is {object}"))?.context("the watch ended")?;
            object = match event["type"].as_str() {
                Some("ADDED" | "MODIFIED") => event["object"].take(),
                Some("DELETED") => Value::Null,
                _ => bail!("the watch sent {event}"),
            };
        }
        // An object has these in an event but not in a list, and either may have supplied it.
        for field in ["apiVersion", "kind"] {
            FieldPath::from(field).remove(&mut object);
        }
        Ok(object)
    }

    /// Lists again after each change, until the list matches.
    fn wait_for_list(&self, path: &str, until: &Until) -> Result<Value> {
        loop {
            let list: Value = serde_json::from_slice(&self.client.get(path)?)?;
            if self.satisfies(&list, until)? {
                return Ok(list);
            }
            let revision = list["metadata"]["resourceVersion"].as_str().context("the list has no resourceVersion")?;
            let changes =
                self.send("GET", &format!("{path}&watch=true&resourceVersion={revision}"), &Step::default())?;
            Watch::new(changes).next().with_context(|| format!("the list is {list}"))?;
        }
    }

    fn satisfies(&self, object: &Value, until: &Until) -> Result<bool> {
        let Until::Matches(wanted) = until else { return Ok(object.is_null()) };
        for (path, value) in wanted {
            if *FieldPath::from(path.as_str()).get(object).unwrap_or(&Value::Null) != self.references.value(value)? {
                return Ok(false);
            }
        }
        Ok(!object.is_null())
    }
}

/// The status code and the headers that clients act on.
fn head(reply: &Reply) -> Result<Value> {
    let mut answer = json!({"code": reply.status.as_u16(), "type": reply.content_type()});
    for (key, header) in [("warnings", WARNING), ("retry-after", RETRY_AFTER)] {
        let values = reply.headers.get_all(header).iter().map(|value| str::from_utf8(value.as_bytes()));
        let values: Vec<_> = values.collect::<Result<_, _>>()?;
        if !values.is_empty() {
            answer[key] = values.into();
        }
    }
    Ok(answer)
}

fn read_whole(mut reply: Reply) -> Result<Value> {
    let mut answer = head(&reply)?;
    let body = reply.read_to_end()?;
    answer["body"] = match reply.content_type().split(';').next() {
        _ if body.is_empty() => Value::Null,
        Some("application/json") => serde_json::from_slice(&body)?,
        Some("application/yaml") => serde_saphyr::from_slice(&body)?,
        Some(protobuf::MEDIA_TYPE) => protobuf::decode(&body)?,
        _ => String::from_utf8(body)?.into(),
    };
    Ok(answer)
}
