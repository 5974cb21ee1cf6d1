"""Emoji on VADER's scale from -4 to 4. The ratings are model-labelled; other emoji count as 0."""

_BY_RATING = {
    3.0: "❤♥❣💕💖💗💘💓💞💝💙💚💛💜🧡🤍🤎🩷🩵😍🥰😻🤩🥳🫶💟",
    2.2: "😀😃😄😁😊☺😇🤗😘😚😙😗😺😸😽🎉🎊🙌👏🏆🥇😋",
    1.6: "🙂😆😂🤣😹😎😉😌😛😜😝🤭👍👌💪💯🙏🥂🍾🎂🎈🎁💐🌹💋🌟🤝✌",
    0.8: "🔥✨⭐🌈🌞☀🚀✅🤞🤘🤙😅🤑🌸🌻🌷💫🥹",
    -0.8: "😐😑😬🤨🫤😪🥱😳😵🥴🥶🥵🙃❌🚫⚠",
    -1.6: "😕🙁😒🙄😓😥😟😔😣😖😩😫😤😧😦😨😰😱😭🤒🤕🤧🤦👎💩🤡☠🥀",
    -2.2: "☹😞😢😿🙀😾😠🤢🤮👿",
    -3.0: "💔😡🤬🖕",
}

RATINGS = {emoji: rating for rating, group in _BY_RATING.items() for emoji in group}
