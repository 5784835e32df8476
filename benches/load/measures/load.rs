//! The mix on all three servers: how soon a key is answered, and what a visitor costs as it grows.

use std::ops::Range;

use tavern::catalog::GAMES;

use super::busy;
use crate::Result;
use crate::crowd::{Crowd, Turn};
use crate::mix::{Activity, DEVICES, Role};
use crate::plan::Plan;
use crate::report::{Report, Runs};
use crate::server::Kind;

/// For each server, a turn from each run.
type Turns = [Vec<Turn>; 3];

/// Unless `in_full`, it stops after the keys.
pub async fn measure(plan: &Plan, in_full: bool, report: &mut Report) -> Result<()> {
    eprintln!("Seating {} visitors on each server", plan.visitors);
    let mut crowds =
        [Crowd::on(Kind::Floor)?, Crowd::on(Kind::Baseline)?, Crowd::on(Kind::Tavern)?];
    let mut memory = Vec::new();
    for crowd in &mut crowds {
        let each = seat_the_mix(crowd, 0..plan.visitors, plan).await?;
        memory.push(report.figure(format!("{}_memory_each_kib", crowd.server.kind.name()), each));
    }
    let memory_to = |kind: Kind| memory[Kind::Tavern as usize].over(&memory[kind as usize]);
    report.ratio("memory_to_floor", memory_to(Kind::Floor), 1.5);
    report.ratio("memory_to_baseline", memory_to(Kind::Baseline), 0.5);

    eprintln!("Timing their keys");
    crowds[Kind::Tavern as usize].let_the_room_catch_up(0).await;
    let mut turns = Turns::default();
    for _ in 0..plan.runs {
        for (crowd, turns) in crowds.iter_mut().zip(&mut turns) {
            turns.push(crowd.take_turn(plan.seconds_a_turn).await?);
            crowd.server.settle().await?;
        }
    }
    report_keys(&turns, report);
    if !in_full {
        return Ok(());
    }

    let ([floor, baseline, mut tavern], [on_floor, _, in_tavern]) = (crowds, turns);
    drop((floor, baseline));
    let floor_p99 = on_floor.iter().map(|turn| turn.percentile(99, |_| true)).collect();
    busy::measure(plan, &mut tavern, &floor_p99, report).await?;
    let cpu = in_tavern.iter().map(Turn::cpu_a_key).collect();
    grow(plan, tavern, (&memory[Kind::Tavern as usize], &cpu), report).await?;
    weigh_browsers(plan, report).await
}

/// Seats that stretch of the mix. Returns the memory for each who came by SSH.
async fn seat_the_mix(crowd: &mut Crowd, numbers: Range<usize>, plan: &Plan) -> Result<Runs> {
    let roles = Role::all().take(numbers.end).skip(numbers.start);
    let (by_web, by_ssh): (Vec<_>, Vec<_>) = roles.partition(|role| role.device.is_web());
    crowd.seat(&by_web).await?;
    crowd.seat_and_weigh(&by_ssh, plan.runs).await
}

fn report_keys(turns: &Turns, report: &mut Report) {
    let each = |report: &mut Report, kind: Kind, what: &str, figure: &dyn Fn(&Turn) -> f64| {
        report.figure(format!("{}_{what}", kind.name()), turns[kind as usize].iter().map(figure))
    };
    for (name, percent, goal) in [("median", 50, 1.5), ("p99", 99, 2.0)] {
        let [floor, baseline, tavern] = Kind::ALL.map(|kind| {
            each(report, kind, &format!("client_lateness_{name}_us"), &|it| it.lateness(percent));
            each(report, kind, &format!("key_{name}_us"), &|it| it.percentile(percent, |_| true))
        });
        report.ratio(format!("key_{name}_to_floor"), tavern.over(&floor), goal);
        let goal = if percent == 50 { 0.6 } else { 1.0 };
        report.ratio(format!("key_{name}_to_baseline"), tavern.over(&baseline), goal);
    }
    for kind in Kind::ALL {
        each(report, kind, "cpu_a_key_us", &Turn::cpu_a_key);
    }

    let median = |report: &mut Report, kind, of: &str, counts: &dyn Fn(&Role) -> bool| {
        each(report, kind, &format!("{of}_key_median_us"), &|turn| turn.percentile(50, counts))
    };
    let floor = median(report, Kind::Floor, "ssh", &|role| !role.device.is_web());
    for place in GAMES.iter().map(|game| game.name).chain(["room", "chat"]) {
        let is_there = |role: &Role| role.place() == place && !role.device.is_web();
        let [baseline, tavern] =
            [Kind::Baseline, Kind::Tavern].map(|kind| median(report, kind, place, &is_there));
        report.ratio(format!("key_median_to_floor_{place}"), tavern.over(&floor), 1.5);
        report.ratio(format!("key_median_to_baseline_{place}"), tavern.over(&baseline), 0.6);
    }
    let [floor, tavern] = [Kind::Floor, Kind::Tavern]
        .map(|kind| median(report, kind, "web", &|role| role.device.is_web()));
    report.ratio("key_median_to_floor_web", tavern.over(&floor), 1.5);
    for (device, _) in DEVICES {
        median(report, Kind::Tavern, &device.to_string(), &|role| role.device == device);
    }
}

/// `memory` and `cpu` are what a visitor and a key cost before.
async fn grow(
    plan: &Plan,
    mut crowd: Crowd,
    (memory, cpu): (&Runs, &Runs),
    report: &mut Report,
) -> Result<()> {
    eprintln!("Growing the tavern's crowd to {}", plan.most_visitors);
    let grown = seat_the_mix(&mut crowd, plan.visitors..plan.most_visitors, plan).await?;
    let grown = report.figure("tavern_grown_memory_each_kib", grown);
    report.ratio("memory_growth_with_visitors", grown.over(memory), 1.2);
    let mut turns = Vec::new();
    for _ in 0..plan.runs {
        turns.push(crowd.take_turn(plan.seconds_a_turn.div_ceil(2)).await?);
    }
    // The common room takes so long to show the arrivals that its frames would pass for answers.
    let at_a_table = |role: &Role| role.activity != Activity::Browsing;
    for (name, percent) in [("median", 50), ("p99", 99)] {
        let runs = turns.iter().map(|turn| turn.percentile(percent, at_a_table));
        report.figure(format!("tavern_grown_key_{name}_us"), runs);
    }
    let grown = report.figure("tavern_grown_cpu_a_key_us", turns.iter().map(Turn::cpu_a_key));
    report.ratio("cpu_growth_with_visitors", grown.over(cpu), 1.2);
    Ok(())
}

/// The mix has too few of them to weigh, so here all come by the web door.
async fn weigh_browsers(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Seating {} browsers", plan.visitors);
    let roles = Vec::from_iter(Role::all().filter(|role| role.device.is_web()).take(plan.visitors));
    let mut weigh = async |kind: Kind| {
        let each = Crowd::on(kind)?.seat_and_weigh(&roles, plan.runs).await?;
        Result::<_>::Ok(report.figure(format!("{}_web_memory_each_kib", kind.name()), each))
    };
    let (floor, tavern) = (weigh(Kind::Floor).await?, weigh(Kind::Tavern).await?);
    report.ratio("memory_to_floor_web", tavern.over(&floor), 1.5);
    Ok(())
}
