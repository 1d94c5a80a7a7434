// Drives `deiri --gtp` with the controller that the Sabaki application uses.
import assert from 'node:assert/strict'
import {test} from 'node:test'
import gtp from '@sabaki/gtp'

/** @import {Command, Tracker} from '@sabaki/gtp' */

const binary = process.argv[2]
const board = {komi: 7.5, boardsize: [9, 9]}

/**
 * Runs a test with an engine of its own, and with the lines of its stderr.
 * @param {string} name
 * @param {(tracker: Tracker, stderr: string[]) => Promise<void>} body
 * @param {string} engine
 */
function session(name, body, engine = 'mcts:playouts=200') {
  test(name, {timeout: 300_000}, async context => {
    const args = ['--gtp', '--engine', engine, '--seed', 'sabaki']
    const tracker = gtp.ControllerStateTracker.fromController(binary, args)
    /** @type {string[]} */
    const stderr = []
    tracker.controller.on('stderr', ({content}) => stderr.push(content))
    context.after(() => tracker.controller.stop())
    await body(tracker, stderr)
  })
}

/**
 * @param {string} line
 * @returns {Command}
 */
function command(line) {
  const [name, ...args] = line.split(' ')
  return {name, args}
}

/**
 * Sends a command that must succeed, and gives its response.
 * @param {Tracker} tracker
 * @param {string} line
 * @param {(update: {line: string}) => void} [subscriber]
 */
async function ask(tracker, line, subscriber) {
  const {content, error} = await tracker.controller.sendCommand(command(line), subscriber)
  assert.ok(!error, `${line}: ${content}`)
  return content
}

/**
 * Checks that each candidate has what Sabaki needs to show it, and gives their visits.
 * @param {string} line
 */
function visits(line) {
  const candidates = line.split(/\s*info /).slice(1)
  assert.ok(candidates.length > 0, line)
  return candidates.reduce((sum, candidate) => {
    const match = candidate.match(/^move (\S+) visits (\d+) winrate [\d.]+ .* pv \1( [A-J]\d| pass)*$/)
    assert.ok(match, candidate)
    return sum + Number(match[2])
  }, 0)
}

session('the board follows the user through a game tree', async tracker => {
  const line = ['set_free_handicap C3 G7', 'play W E5', 'play B E4', 'play W D4'].map(command)
  await tracker.sync({...board, history: line})
  await tracker.sync({...board, history: [...line.slice(0, 3), command('play W F4')]})
  assert.match(await ask(tracker, 'printsgf'), /AB\[cg\]\[gc\].*;W\[ee\];B\[ef\];W\[ff\]\)/s)
})

for (const name of ['lz-analyze', 'kata-analyze']) {
  session(`${name} deepens until protocol_version stops it`, async tracker => {
    assert.ok(await tracker.knowsCommand(name))
    await tracker.sync({...board, history: [command('play B E5')]})
    /** @type {string[]} */
    const lines = []
    /** @type {Promise<string> | undefined} */
    let stopped
    await ask(tracker, `${name} W 5`, ({line}) => {
      if (line.startsWith('info') && lines.push(line) === 3) {
        stopped = ask(tracker, 'protocol_version')
      }
    })
    assert.equal(await stopped, '2')
    assert.ok(visits(lines[2]) > visits(lines[0]))
    assert.equal(lines[0].includes(' scoreLead '), name === 'kata-analyze')
  })
}

session('a whole game is played by kata-genmove_analyze', async tracker => {
  await tracker.sync({...board, history: []})
  let played = 0
  for (let passes = 0; passes < 2; played++) {
    const lines = (await ask(tracker, `kata-genmove_analyze ${'BW'[played % 2]} 50`)).trim().split('\n')
    const move = lines.pop()
    assert.match(move ?? '', /^play ([A-J]\d|pass|resign)$/)
    lines.forEach(visits)
    if (move === 'play resign') break
    passes = move === 'play pass' ? passes + 1 : 0
  }
  assert.ok(played > 10)
  assert.equal(tracker.state.history.length, played)
  assert.match(await ask(tracker, 'final_score'), /^[BW]\+\d+\.5$/)
})

session("GoGui's live graphics go to stderr once they are asked for", async (tracker, stderr) => {
  await tracker.sync({...board, history: []})
  await ask(tracker, 'deiri-display live_graphics 1')
  await ask(tracker, 'time_settings 0 3 1')
  await ask(tracker, 'genmove B')
  assert.match(stderr.join('\n'), /^gogui-gfx:\nCLEAR\nINFLUENCE A1 .*\nLABEL .*\n(.+\n)*TEXT Black /m)
}, 'mcts:playouts=10000000')

session('an engine that cannot analyse is asked for plain moves', async tracker => {
  assert.ok(!(await tracker.knowsCommand('kata-genmove_analyze')))
  await tracker.sync({...board, history: []})
  assert.match(await ask(tracker, 'genmove B'), /^[A-J]\d$/)
}, 'wally')
