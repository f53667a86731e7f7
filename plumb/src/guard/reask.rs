//! Bounded re-asking. The blocking form drives the async one.

use std::future::{Future, ready};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::{Answer, CallbackError, Correction, Failure, Guard, GuardError, Outcome, Stop};
use crate::request::Request;

impl<T, C: ?Sized> Guard<T, C> {
    /// As [`check`](Self::check), but after a Block or a parse error it calls `ask` for another
    /// answer, until [`attempts`](Self::attempts) answers have been judged.
    ///
    /// Each answer is judged against `request` alone, never against a correction.
    ///
    /// # Errors
    ///
    /// The attempts are spent, `ask` fails, the model repeats an answer, or the provider reports a
    /// refusal or a cut-off. The error tells what is wrong with the last answer.
    pub fn reask<'a, A: Answer<T> + Clone + PartialEq>(
        &self,
        answer: A,
        request: impl Into<Request<'a>>,
        context: &C,
        mut ask: impl FnMut(Correction<A>) -> Result<A, CallbackError>,
    ) -> Result<Outcome<T>, GuardError> {
        let rounds =
            self.reask_async(answer, request, context, |correction| ready(ask(correction)));
        match pin!(rounds).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => unreachable!("it awaits only futures that are ready"),
        }
    }

    /// As [`reask`](Self::reask), with a callback that returns a future.
    ///
    /// It runs on any executor, and is `Send` if the callback, its future and the answer are and
    /// the context is `Sync`. It changes nothing outside itself, so it may be dropped at any point.
    ///
    /// # Errors
    ///
    /// As for [`reask`](Self::reask).
    pub async fn reask_async<'a, A, F>(
        &self,
        mut answer: A,
        request: impl Into<Request<'a>>,
        context: &C,
        mut ask: impl FnMut(Correction<A>) -> F,
    ) -> Result<Outcome<T>, GuardError>
    where
        A: Answer<T> + Clone + PartialEq,
        F: Future<Output = Result<A, CallbackError>>,
    {
        let request = request.into();
        let mut failed = Vec::new();
        loop {
            let failure = match self.judge(&answer, &request, context) {
                Ok(outcome) => return Ok(outcome),
                Err(failure) => failure,
            };
            let attempts = failed.len() + 1;
            let stop = match failure {
                Failure::Refused | Failure::CutOff => Some(Stop::NotAskedAgain),
                _ if attempts >= self.settings.attempts => Some(Stop::AttemptsSpent),
                _ if failed.contains(&answer) => Some(Stop::RepeatedAnswer),
                _ => None,
            };
            if let Some(stop) = stop {
                return Err(GuardError::new(&answer, failure, stop, attempts));
            }
            match ask(Correction::new(answer.clone(), failure.clone(), attempts)).await {
                Ok(next) => failed.push(std::mem::replace(&mut answer, next)),
                Err(error) => {
                    let gave_up = GuardError::new(&answer, failure, Stop::CallbackFailed, attempts);
                    return Err(gave_up.with_callback_error(error));
                }
            }
        }
    }
}
