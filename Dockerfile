FROM python:3.11-slim

# Hugging Face Spaces runs a container as user 1000.
RUN useradd --create-home --uid 1000 studio && install -d -o studio /data

WORKDIR /src
COPY requirements.txt .
# PyTorch's own index has the CPU build, which spares 3 GB of CUDA libraries.
RUN pip install --no-cache-dir --no-deps --index-url https://download.pytorch.org/whl/cpu \
        "$(grep '^torch==' requirements.txt)" \
    && pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER studio
WORKDIR /home/studio
ENV TDD_HOME=/data/workspace HF_HOME=/data/models STREAMLIT_SERVER_HEADLESS=true
EXPOSE 8501
ENTRYPOINT ["tdd-studio"]
CMD ["--host", "0.0.0.0"]
