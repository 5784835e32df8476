//! A crowd that presses keys: how soon each is answered, and what a visitor costs as it grows.

use std::time::{Duration, Instant};

use super::masters::Masters;
use crate::Result;
use crate::client::Session;
use crate::plan::Plan;
use crate::report::{Report, Times, micros};
use crate::server::{Kind, Server};

const SECOND: Duration = Duration::from_secs(1);

struct Crowd {
    server: Server,
    visitors: Vec<Session>,
    /// The server's memory with its first visitors in. It includes all that visitors share.
    memory_at_first: f64,
    answers: Times,
    cpu: Duration,
}

/// In microseconds and kibibytes.
struct Figures {
    median: f64,
    p99: f64,
    cpu_a_key: f64,
    memory_each: f64,
}

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let gather = async |kind| {
        let mut crowd = Crowd::seat(kind, 1).await?;
        crowd.grow_to(plan.visitors).await.map(|()| crowd)
    };
    let gathered =
        tokio::try_join!(gather(Kind::Floor), gather(Kind::Baseline), gather(Kind::Tavern));
    let mut crowds: [Crowd; 3] = gathered?.into();
    for _ in 0..plan.turns {
        for crowd in &mut crowds {
            crowd.press_keys(plan.seconds_a_turn).await?;
        }
    }
    let [floor, baseline, mut crowd] = crowds;
    let (floor, baseline) =
        ({ floor }.report("floor", report)?, { baseline }.report("baseline", report)?);
    let tavern = crowd.report("tavern", report)?;
    report.ratio("key_median_to_floor", tavern.median / floor.median, 1.5);
    report.ratio("key_p99_to_floor", tavern.p99 / floor.p99, 2.0);
    report.ratio("key_median_to_baseline", tavern.median / baseline.median, 1.0);
    report.ratio("key_p99_to_baseline", tavern.p99 / baseline.p99, 1.0);
    report.ratio("memory_to_floor", tavern.memory_each / floor.memory_each, 1.5);
    report.ratio("memory_to_baseline", tavern.memory_each / baseline.memory_each, 0.5);

    // Before the masters, whose searches leave memory behind that no visitor holds.
    let seconds = plan.turns * plan.seconds_a_turn;
    crowd.grow_to(plan.most_visitors).await?;
    crowd.press_keys(seconds).await?;
    let grown = crowd.report("tavern_grown", report)?;
    report.ratio("memory_growth_with_visitors", grown.memory_each / tavern.memory_each, 1.2);
    report.ratio("cpu_growth_with_visitors", grown.cpu_a_key / tavern.cpu_a_key, 1.2);
    drop(crowd);

    let mut crowd = Crowd::seat(Kind::Tavern, plan.visitors).await?;
    let masters = Masters::start(crowd.server.address, plan.master_tables).await?;
    crowd.press_keys(seconds).await?;
    report.figure("masters_moves_a_second", masters.stop().await?);
    report
        .figure("masters_server_cpu_percent", 100.0 * crowd.cpu.div_duration_f64(SECOND * seconds));
    report.figure("masters_key_median_us", crowd.answers.median());
    let p99 = report.figure("masters_key_p99_us", crowd.answers.percentile(99));
    report.ratio("key_p99_with_masters_to_floor", p99 / floor.p99, 3.0);
    Ok(())
}

impl Crowd {
    async fn seat(kind: Kind, count: usize) -> Result<Self> {
        eprintln!("Seating visitors on the {}", kind.name());
        let server = Server::start(kind, &[])?;
        let visitors = Session::seated(&server, count).await?;
        let (memory_at_first, answers) = (server.memory()?, Times::default());
        Ok(Self { server, visitors, memory_at_first, answers, cpu: Duration::ZERO })
    }

    async fn grow_to(&mut self, count: usize) -> Result<()> {
        self.visitors.extend(Session::seated(&self.server, count - self.visitors.len()).await?);
        Ok(())
    }

    /// Each visitor presses a key a second, and their turns are spread evenly over it.
    async fn press_keys(&mut self, seconds: u32) -> Result<()> {
        let (count, clock) = (self.visitors.len() as u32, self.server.cpu_clock()?);
        let start = Instant::now() + SECOND / 20;
        let press = |place: u32, mut visitor: Session| async move {
            let mut answers = Vec::new();
            for second in 0..seconds {
                visitor.rest_until(start + SECOND * second + SECOND * place / count).await?;
                answers.push(visitor.time_a_key().await?);
            }
            Result::<_>::Ok((visitor, answers))
        };
        let tasks = (0..)
            .zip(self.visitors.drain(..))
            .map(|(place, visitor)| tokio::spawn(press(place, visitor)));
        for task in Vec::from_iter(tasks) {
            let (visitor, answers) = task.await??;
            self.visitors.push(visitor);
            self.answers.0.extend(answers);
        }
        self.cpu += self.server.cpu_since(&clock)?;
        Ok(())
    }

    /// Reports the keys since the last report.
    fn report(&mut self, name: &str, report: &mut Report) -> Result<Figures> {
        let (mut answers, cpu) = (std::mem::take(&mut self.answers), std::mem::take(&mut self.cpu));
        let memory = self.server.memory()? - self.memory_at_first;
        let mut figure = |what: &str, value| report.figure(format!("{name}_{what}"), value);
        Ok(Figures {
            median: figure("key_median_us", answers.median()),
            p99: figure("key_p99_us", answers.percentile(99)),
            cpu_a_key: figure("cpu_a_key_us", micros(cpu) / answers.0.len() as f64),
            memory_each: figure("memory_each_kib", memory / (self.visitors.len() - 1) as f64),
        })
    }
}
