import { groupBy } from "../src/util/collections.ts";
import { median } from "./report.ts";

/** A turn is repeated until it lasts this long, beside which the request that starts it counts for little. */
const TURN_MS = 40;

/** A contestant has warmed up after either. V8 optimises quick code only after thousands of calls. */
const WARM_UP = { documents: 5000, ms: 2500 };

/** Gives each heat its `ms`: for each of its `contestants`, the median of the rounds' times for all its documents. */
export async function race(heats, rounds, { enter, ask, clock }) {
  const lanes = [];
  for (const heat of heats) {
    const size = heat.documents.length;
    const turnOf = async (contestant) => ({
      heat: await enter(contestant, heat),
      contestant,
      size,
      times: 1,
      laps: [],
    });
    lanes.push(await Promise.all(heat.contestants.map(turnOf)));
  }

  async function take(turn) {
    const { heat, contestant, times } = turn;
    const before = clock();
    await ask({ call: "repeat", heat, contestant, times });
    // workerd may collect garbage after it has answered, which must not fall into the next contestant's turn.
    await ask({ call: "repeat", heat, contestant, times: 0 });
    const lap = (clock() - before) / times;
    turn.times = Math.ceil(TURN_MS / Math.max(lap, 0.01));
    return lap;
  }

  for (const turns of groupBy(lanes.flat(), ({ contestant }) => contestant).values()) {
    for (let read = 0, until = clock() + WARM_UP.ms; read < WARM_UP.documents && clock() < until; ) {
      for (const turn of turns) {
        read += turn.size * turn.times;
        await take(turn);
      }
    }
  }
  for (let round = 0; round < rounds; round++) for (const turn of lanes.flat()) turn.laps.push(await take(turn));
  return heats.map((heat, at) => ({
    ...heat,
    ms: Object.fromEntries(lanes[at].map(({ contestant, laps }) => [contestant, median(laps)])),
  }));
}
