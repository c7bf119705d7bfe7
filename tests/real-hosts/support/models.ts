import { createServer } from "node:http";
import { DUMMY_KEY, reply, startMessagesServer } from "../../support/messages-server.js";

// Each server asks `next(body)` for the agent's move: `{text}` or `{tool, input}`.

export async function messagesModel(next) {
  return startMessagesServer(({ body }) => {
    const move = next(body);
    return move.tool ? reply.toolUse(move.tool, move.input) : reply.text(move.text);
  });
}

async function eventServer(eventsFor) {
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const answer = request.method === "POST" && eventsFor(request.url, JSON.parse(text));
    if (!answer) return void response.writeHead(404).end();
    const streams = Array.isArray(answer);
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    response.end(
      streams ? answer.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("") : JSON.stringify(answer),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${server.address().port}`, key: DUMMY_KEY, close };
}

export function responsesModel(next) {
  let calls = 0;
  return eventServer((url, body) => {
    if (!url.endsWith("/responses")) return undefined;
    const { text, tool, namespace, input } = next(body);
    const id = `call_${calls++}`;
    const call =
      typeof input === "string"
        ? { type: "custom_tool_call", call_id: id, name: tool, input }
        : { type: "function_call", call_id: id, name: tool, namespace, arguments: JSON.stringify(input) };
    const item = tool ? call : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  });
}

export function geminiModel(next) {
  return eventServer((url, body) => {
    if (url.includes(":countTokens")) return { totalTokens: 10 };
    const { text, tool, input } = next(body);
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    const answer = { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] };
    return url.includes(":streamGenerateContent") ? [answer] : answer;
  });
}
