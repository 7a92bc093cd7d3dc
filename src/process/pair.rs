//! Two programs, each reading what the other prints, by way of the judge.
//!
//! Who ended first must not depend on scheduling. So neither is ever sent SIGPIPE, and the
//! caller decides when the end of one program becomes the end of the other's input. Only a program
//! that closes its stdout and lives on ends that input by itself.

use std::mem::take;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::monitor::{Sample, TimedSleep};
use super::system::{InputPipe, Readiness, SHOWS_SLEEPS, wait_for};
use super::{Command, Finished, Input, Launcher, Output, ResourceLimits, Run};

/// A partner that goes to sleep more often than this without a word is polling for input.
const MOST_SLEEPS: usize = 3;

/// When both wait for each other, it is `main` that counts as idle.
pub struct Pair<'a> {
    pub main: Side<'a>,
    pub partner: Side<'a>,
    /// The sleeps that the partner was seen in since it last printed.
    partner_sleeps: Vec<TimedSleep>,
    /// How long both have been idle since either printed, where the system does not show which of
    /// them sleeps. That time belongs to whoever prints or ends next.
    silence: Duration,
}

#[derive(Clone, Copy)]
pub enum Sender {
    Main,
    Partner,
}

/// One of the two programs, with the text on its way to it.
pub struct Side<'a> {
    pub run: Run<'a>,
    stdin: InputPipe,
    buffer: Vec<u8>,
    /// The part of the buffer that the program's stdin had no room for yet.
    unsent: Range<usize>,
    has_been_sent_all: bool,
    has_hung_up: bool,
}

impl<'a> Pair<'a> {
    pub fn new(main: Side<'a>, partner: Side<'a>) -> Self {
        Self { main, partner, partner_sleeps: Vec::new(), silence: Duration::ZERO }
    }

    /// Waits a short while for either program, and passes on what they have printed. `on_text`
    /// sees each piece with who printed it.
    pub fn relay(&mut self, mut on_text: impl FnMut(Sender, &[u8])) {
        let until_sample =
            self.main.run.until_next_sample().min(self.partner.run.until_next_sample());
        let (main, partner) = (&self.main, &self.partner);
        let events = [
            main.run.stderr_event(),
            main.run.end_event(),
            partner.run.stderr_event(),
            partner.run.end_event(),
            main.delivery_event(&partner.run),
            partner.delivery_event(&main.run),
        ];
        let [main_stderr, main_exit, partner_stderr, partner_exit, ..] =
            wait_for(events, until_sample);
        self.main.run.receive(main_stderr, main_exit);
        self.partner.run.receive(partner_stderr, partner_exit);
        if until_sample.is_zero() {
            self.enforce_limits();
        }
        let mut has_main_printed = false;
        self.partner.deliver_from(&mut self.main.run, &mut |text| {
            has_main_printed = true;
            on_text(Sender::Main, text);
        });
        if !self.silence.is_zero() && (has_main_printed || self.main.run.has_ended()) {
            self.main.run.add_idle_time(take(&mut self.silence));
        }
        let mut has_partner_printed = false;
        self.main.deliver_from(&mut self.partner.run, &mut |text| {
            self.partner_sleeps.clear();
            has_partner_printed = true;
            on_text(Sender::Partner, text);
        });
        if !self.silence.is_zero() && (has_partner_printed || self.partner.run.has_ended()) {
            self.partner.run.add_idle_time(take(&mut self.silence));
        }
    }

    /// Both have ended, and all that they printed has been seen.
    pub fn is_over(&self) -> bool {
        self.main.has_been_sent_all && self.partner.has_been_sent_all
    }

    /// Time counts as idle only while nothing at all moves, and then against one of the two.
    fn enforce_limits(&mut self) {
        let main_sample = self.main.run.sample();
        let partner_sample = self.partner.run.sample();
        self.main.pass_on_closed_stdout(&main_sample, &mut self.partner);
        self.partner.pass_on_closed_stdout(&partner_sample, &mut self.main);
        let is_stalled =
            !main_sample.is_running && !partner_sample.is_running && !self.can_deliver();
        let is_partners_fault = is_stalled && self.is_partners_turn();
        let is_mains_fault = is_stalled && !is_partners_fault && !self.wait_for_a_word();
        self.main.run.enforce_limits(&main_sample, is_mains_fault);
        self.partner.run.enforce_limits(&partner_sample, is_partners_fault);
    }

    /// Adds to the silence, if the partner may be asleep and still has the time to wake.
    fn wait_for_a_word(&mut self) -> bool {
        if SHOWS_SLEEPS || self.partner.run.has_ended() || !self.main.unsent.is_empty() {
            return false;
        }
        self.silence += self.main.run.since_last_sample();
        if self.partner.run.wall_limit().is_some_and(|wall| self.silence > wall) {
            self.main.run.add_idle_time(take(&mut self.silence));
        }
        true
    }

    fn can_deliver(&self) -> bool {
        let events = [
            self.main.delivery_event(&self.partner.run),
            self.partner.delivery_event(&self.main.run),
        ];
        wait_for(events, Duration::ZERO).contains(&true)
    }

    fn is_partners_turn(&mut self) -> bool {
        if self.main.run.has_ended() {
            return true;
        }
        let waits_for_main_to_read = !self.main.unsent.is_empty();
        if self.partner.run.has_ended() || waits_for_main_to_read {
            return false;
        }
        self.partner.stdin.has_unread_bytes() || self.is_partner_pausing()
    }

    /// Whether the partner sleeps before it speaks, and not as its way to wait for `main`.
    fn is_partner_pausing(&mut self) -> bool {
        if self.partner_sleeps.len() > MOST_SLEEPS {
            return false;
        }
        let Some(sleep) = self.partner.run.timed_sleep() else { return false };
        if !self.partner_sleeps.contains(&sleep) {
            self.partner_sleeps.push(sleep);
        }
        true
    }
}

impl<'a> Side<'a> {
    pub fn start(
        launcher: &'a mut Launcher,
        command: &Command,
        limits: ResourceLimits,
    ) -> Result<Self> {
        let stdin = InputPipe::new()?;
        let input = Input::File(&stdin.programs_end);
        let mut run = launcher.start(command, input, Output::Captured, limits)?;
        run.watch_for_closed_stdout();
        Ok(Self {
            run,
            stdin,
            buffer: vec![0; 32 << 10],
            unsent: 0..0,
            has_been_sent_all: false,
            has_hung_up: false,
        })
    }

    /// The other program has ended, and all that it printed has been passed on to this one.
    pub fn has_been_sent_all(&self) -> bool {
        self.has_been_sent_all
    }

    /// It closed its stdout on purpose, and not by ending.
    pub fn has_hung_up(&self) -> bool {
        self.has_hung_up
    }

    pub fn is_input_open(&self) -> bool {
        self.stdin.is_open()
    }

    pub fn close_input(&mut self) {
        self.stdin.close();
    }

    pub fn finish(self) -> Result<Finished> {
        self.run.finish()
    }

    fn pass_on_closed_stdout(&mut self, sample: &Sample, listener: &mut Side) {
        // A program that ends gives up its memory before its files.
        if self.run.has_closed_stdout() && sample.memory > 0 && !sample.is_running {
            self.has_hung_up = true;
            listener.close_input();
        }
    }

    /// Ready when there is room for what waits to be sent, or else when `speaker` has printed more.
    fn delivery_event<'b>(&'b self, speaker: &'b Run) -> Readiness<'b> {
        if self.stdin.is_open() && !self.unsent.is_empty() {
            return self.stdin.event();
        }
        speaker.stdout_event()
    }

    fn deliver_from(&mut self, speaker: &mut Run, on_text: &mut dyn FnMut(&[u8])) {
        loop {
            if self.unsent.is_empty() {
                self.unsent = 0..speaker.take_output(&mut self.buffer);
                if self.unsent.is_empty() {
                    self.has_been_sent_all = speaker.has_ended();
                    return;
                }
                on_text(&self.buffer[self.unsent.clone()]);
            }
            self.unsent.start += self.send();
            // Only a speaker that has ended is sure to run dry.
            if !self.unsent.is_empty() || !speaker.has_ended() {
                return;
            }
        }
    }

    /// Gives how many bytes are done with. What nobody can read any more is dropped.
    fn send(&mut self) -> usize {
        let text = &self.buffer[self.unsent.clone()];
        if !self.stdin.is_open() || self.run.has_ended() {
            return text.len();
        }
        let sent = self.stdin.write_ready(text);
        if sent > 0 {
            self.run.note_input();
        }
        sent
    }
}
