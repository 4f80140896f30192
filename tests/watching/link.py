"""A stand-in for the page."""

import asyncio
import contextlib
import json

import aiohttp

PATIENCE = 60  # seconds, after which a test has hung


class Link:
    """What the page's script does: it says that it is there, and confirms each view that it has drawn."""

    def __init__(self, address):
        self.address = address
        self.latest = {}
        self.texts = []
        self._runner = asyncio.Runner()
        self._runner.run(self._connect())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if not self._session.closed:
            self._runner.run(self._session.close())
            self._runner.close()

    def send(self, do, **more):
        self.send_text(json.dumps({"do": do, **more}))

    def send_text(self, text):
        self._runner.run(self._socket.send_str(text))

    def press(self, *row, agent=0):
        self.send("keys", agent=agent, row=row, press=True, step=self.latest.get("view", {}).get("step"))

    def next(self, topic, condition=bool):
        """The next message of a topic that meets the condition."""
        return self._runner.run(asyncio.wait_for(self._next(topic, condition), PATIENCE))

    def until(self, topic, condition=bool):
        """As `next`, but the latest will do."""
        latest = self.latest.get(topic)
        return latest if latest and condition(latest) else self.next(topic, condition)

    def read_for(self, seconds):
        with contextlib.suppress(TimeoutError):
            self._runner.run(asyncio.wait_for(self._next(None, bool), seconds))

    async def _connect(self):
        self._session = aiohttp.ClientSession()
        self._socket = await self._session.ws_connect(f"{self.address}link", max_msg_size=0)

    async def _next(self, topic, condition):
        while True:
            await self._say("here")
            try:
                text = await self._socket.receive_str(timeout=0.5)
            except TimeoutError:
                continue
            self.texts.append(text)
            name, content = json.loads(text)
            self.latest[name] = content
            if name == "view":
                await self._say("shown")
            if name == topic and content and condition(content):
                return content

    async def _say(self, word):
        with contextlib.suppress(ConnectionError):  # its last messages can still be read
            await self._socket.send_json({"do": word})
